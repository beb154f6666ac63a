// What one light adds to a spatial material's surface, by Godot's formulas.

#if defined(USES_IN_PIXEL_TANGENT) || defined(USES_IN_PIXEL_BINORMAL) || defined(USES_NORMAL_MAP) || defined(USES_ANISOTROPY)
#define NEEDS_TANGENTS
#endif
#if defined(PASS_COLOUR) && !defined(MODE_unshaded)
#if defined(MODE_vertex_lighting) && defined(IN_VERTEX) || !defined(MODE_vertex_lighting) && !defined(IN_VERTEX)
#define LIGHTS_HERE
#endif
#endif

#if defined(IN_VERTEX) && defined(LIGHTS_HERE)

layout(location = 27) out vec3 diffuse_varying;
layout(location = 28) out vec3 specular_varying;

// Lambert and Blinn-Phong.
void add_light(vec3 direction, vec3 light, float attenuation, bool directional, float specular_amount) {
    float n_l = clamp(dot(NORMAL, direction), 0.0, 1.0);
#ifdef MODE_diffuse_lambert_wrap
    diffuse_varying += light * attenuation * (n_l + ROUGHNESS) / ((1.0 + ROUGHNESS) * (1.0 + ROUGHNESS));
#else
    diffuse_varying += light * attenuation * n_l;
#endif
#ifndef MODE_specular_disabled
    float shininess = 2000.0 * pow(max(1.2 - ROUGHNESS, 1e-3), 5.0);
    float n_h = clamp(dot(NORMAL, normalize(direction - normalize(VERTEX))), 1e-6, 1.0);
    specular_varying += light * attenuation * pow(n_h, shininess) * (shininess + 2.0) / 8.0 * n_l;
#endif
}

#elif !defined(IN_VERTEX) && defined(PASS_COLOUR)

#if defined(MODE_vertex_lighting) && !defined(MODE_unshaded)
layout(location = 27) in vec3 diffuse_varying;
layout(location = 28) in vec3 specular_varying;
#endif

// Makes up for the light that bounces more than once between a rough surface's facets.
vec3 energy_compensation = vec3(1.0);
vec3 coat_normal;

float schlick(float cosine) {
    float left = 1.0 - cosine;
    return left * left * left * left * left;
}

vec3 head_on_reflectance() {
    return mix(vec3(0.16 * SPECULAR * SPECULAR), ALBEDO, METALLIC);
}

float grazing_reflectance(vec3 f0) {
    return clamp(16.5 * (f0.r + f0.g + f0.b), METALLIC, 1.0);
}

float ggx(float n_h, float alpha) {
    float lobe = alpha / (1.0 - n_h * n_h + n_h * n_h * alpha * alpha);
    return lobe * lobe / PI;
}

float diffuse_term(float facing, float n_v, float l_h) {
    float n_l = max(facing, 0.0);
#if defined(MODE_diffuse_lambert_wrap)
    return max(facing + ROUGHNESS, 0.0) / ((1.0 + ROUGHNESS) * (1.0 + ROUGHNESS) * PI);
#elif defined(MODE_diffuse_toon)
    return smoothstep(-ROUGHNESS, max(ROUGHNESS, 0.01), facing) / PI;
#elif defined(MODE_diffuse_burley)
    float retro = 2.0 * ROUGHNESS * l_h * l_h - 0.5;
    return n_l / PI * ((1.0 + retro * schlick(n_v)) * (1.0 + retro * schlick(n_l)));
#else
    return n_l / PI;
#endif
}

// The facets' distribution times their visibility.
float facet_term(vec3 halfway, float n_l, float n_v) {
    float alpha = max(ROUGHNESS * ROUGHNESS, 1e-3);
    float n_h = clamp(dot(NORMAL, halfway), 0.0, 1.0);
#ifdef USES_ANISOTROPY
    float stretch = sqrt(max(1.0 - 0.9 * ANISOTROPY, 1e-4));
    vec2 alphas = vec2(alpha / stretch, alpha * stretch);
    mat2x3 along = mat2x3(TANGENT, BINORMAL);
    vec3 scaled = vec3(halfway * along / alphas, n_h);
    float spread = dot(scaled, scaled);
    float masking = n_l * length(vec3(VIEW * along * alphas, n_v)) + n_v * length(vec3(LIGHT * along * alphas, n_l));
    return 0.5 / (PI * alpha * alpha * spread * spread * masking);
#else
    return ggx(n_h, alpha) * (0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha));
#endif
}

void default_light() {
    vec3 halfway = (VIEW + LIGHT) * inversesqrt(max(dot(VIEW + LIGHT, VIEW + LIGHT), 1e-8));
    float facing = dot(NORMAL, LIGHT);
    float n_l = max(facing, 0.0);
    float n_v = max(dot(NORMAL, VIEW), 1e-4);
    float l_h = clamp(dot(LIGHT, halfway), 0.0, 1.0);
    vec3 light = LIGHT_COLOR * ATTENUATION;

    float diffuse = diffuse_term(facing, n_v, l_h);
    DIFFUSE_LIGHT += light * (diffuse + (1.0 / PI - diffuse) * BACKLIGHT);
#ifdef USES_RIM
    float rim = pow(max(1.0 - n_v, 1e-4), max(16.0 * (1.0 - ROUGHNESS), 0.0));
    DIFFUSE_LIGHT += (LIGHT_IS_DIRECTIONAL || ATTENUATION > 0.0 ? rim * RIM : 0.0) * mix(vec3(1.0), ALBEDO, RIM_TINT) * LIGHT_COLOR;
#endif
    light *= SPECULAR_AMOUNT;
#ifdef USES_CLEARCOAT
    float coat = min(ggx(clamp(dot(coat_normal, halfway), 0.0, 1.0), mix(0.001, 0.1, CLEARCOAT_ROUGHNESS)), 1000.0);
    SPECULAR_LIGHT += light * (CLEARCOAT * coat * mix(0.04, 1.0, schlick(l_h)) * n_l * 0.25 / (l_h * l_h + 1e-4));
#endif
#ifdef ON_STAGE
    light *= ROUGHNESS > 0.0 ? 1.0 : 0.0;
#endif
#if defined(MODE_specular_toon)
    float edge = (1.0 - ROUGHNESS) * (1.0 - ROUGHNESS);
    float blur = max(0.5 * ROUGHNESS, 1e-6);
    DIFFUSE_LIGHT += light * edge * smoothstep(edge - blur, edge + blur, dot(reflect(-LIGHT, NORMAL), VIEW));
#elif !defined(MODE_specular_disabled)
    vec3 f0 = head_on_reflectance();
    vec3 fresnel = mix(f0, vec3(grazing_reflectance(f0)), schlick(l_h));
    // A mirror's highlight is held to what a half float can store.
    SPECULAR_LIGHT += light * fresnel * energy_compensation * min(facet_term(halfway, n_l, n_v) * n_l, 1000.0);
#endif
#ifdef MODE_shadow_to_opacity
    ALPHA = min(ALPHA, clamp(1.0 - ATTENUATION, 0.0, 1.0));
#endif
}

void add_light(vec3 direction, vec3 light, float attenuation, bool directional, float specular_amount) {
    LIGHT = direction;
    LIGHT_COLOR = light * PI;
    ATTENUATION = attenuation;
    LIGHT_IS_DIRECTIONAL = directional;
    SPECULAR_AMOUNT = specular_amount;
#ifdef HAS_light
    m_light();
#else
    default_light();
#endif
}

#endif

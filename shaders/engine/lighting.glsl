// Lights the surface that a spatial material's fragment() described, by Godot's formulas.
#ifdef PASS_COLOUR

layout(binding = 2) uniform sampler2DShadow shadow_map;
layout(binding = 3) uniform sampler2D radiance_map;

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

void default_light() {
    vec3 halfway = (VIEW + LIGHT) * inversesqrt(max(dot(VIEW + LIGHT, VIEW + LIGHT), 1e-8));
    float n_l = max(dot(NORMAL, LIGHT), 0.0);
    float n_v = max(dot(NORMAL, VIEW), 1e-4);
    float l_h = clamp(dot(LIGHT, halfway), 0.0, 1.0);
    vec3 light = LIGHT_COLOR * ATTENUATION;

    float diffuse = n_l / PI;
#ifdef MODE_diffuse_burley
    float retro = 2.0 * ROUGHNESS * l_h * l_h - 0.5;
    diffuse *= (1.0 + retro * schlick(n_v)) * (1.0 + retro * schlick(n_l));
#endif
    DIFFUSE_LIGHT += light * (diffuse + (1.0 / PI - diffuse) * BACKLIGHT);

#ifndef MODE_specular_disabled
    float alpha = max(ROUGHNESS * ROUGHNESS, 1e-3);
    float n_h = clamp(dot(NORMAL, halfway), 0.0, 1.0);
    float lobe = alpha / (1.0 - n_h * n_h + n_h * n_h * alpha * alpha);
    float visibility = 0.5 / mix(2.0 * n_l * n_v, n_l + n_v, alpha);
    vec3 f0 = head_on_reflectance();
    vec3 fresnel = mix(f0, vec3(grazing_reflectance(f0)), schlick(l_h));
    SPECULAR_LIGHT += light * fresnel * (lobe * lobe / PI * visibility * n_l);
#endif
}

void add_light(vec3 direction, vec3 light, float attenuation, bool directional) {
    LIGHT = direction;
    LIGHT_COLOR = light * PI;
    ATTENUATION = attenuation;
    LIGHT_IS_DIRECTIONAL = directional;
    SPECULAR_AMOUNT = 1.0;
#ifdef HAS_light
    m_light();
#else
    default_light();
#endif
}

float sun_visibility(vec3 face_normal) {
#ifdef MODE_shadows_disabled
    return 1.0;
#else
    // Looking from off the surface keeps it from shadowing itself.
    vec3 lifted = VERTEX + (face_normal + frame.sun_direction) * frame.shadow_texel;
    vec3 at = (frame.shadow_matrix * vec4(lifted, 1.0)).xyz;
    float lit = textureLod(shadow_map, vec3(at.xy * 0.5 + 0.5, at.z), 0.0);
    return mix(lit, 1.0, smoothstep(0.85, 1.0, max(abs(at.x), abs(at.y))));
#endif
}

void add_lamp(vec4 place, vec3 light) {
    vec3 offset = place.xyz - VERTEX;
    float distance_squared = max(dot(offset, offset), 0.01);
    float reach = distance_squared * place.w * place.w;
    float window = max(1.0 - reach * reach, 0.0);
    float inverse_distance = inversesqrt(distance_squared);
    add_light(offset * inverse_distance, light, window * window * inverse_distance, false);
}

// The sky in the surface. A rough one sees the ambient light, which is the sky blurred to nothing.
vec3 reflected_sky(vec3 ambient) {
    vec3 direction = mat3(frame.inv_view_matrix) * reflect(-VIEW, NORMAL);
    vec3 sky = textureLod(radiance_map, radiance_uv(direction), 0.0).rgb;
    sky *= mix(0.3, 1.0, smoothstep(-0.25, 0.0, direction.y));
    sky = mix(sky, ambient * 0.5, smoothstep(0.08, 0.4, ROUGHNESS)) * AO;
#ifdef USES_RADIANCE
    sky = mix(sky, RADIANCE.rgb, RADIANCE.a);
#endif
    vec3 f0 = head_on_reflectance();
    vec3 grazing = max(vec3((1.0 - ROUGHNESS) * (1.0 - ROUGHNESS) * grazing_reflectance(f0)), f0);
    return sky * mix(f0, grazing, schlick(clamp(dot(NORMAL, VIEW), 0.0, 1.0)));
}

vec3 lit_colour(vec3 face_normal) {
    DIFFUSE_LIGHT = SPECULAR_LIGHT = vec3(0.0);
    if (has_sun) {
        add_light(frame.sun_direction, frame.sun_light, sun_visibility(face_normal), true);
    }
    if (has_lamps) {
        // Written out, since lavapipe runs a loop's body once more than it needs to.
        add_lamp(frame.lamp_places[0], frame.lamp_lights[0].rgb);
        add_lamp(frame.lamp_places[1], frame.lamp_lights[1].rgb);
        add_lamp(frame.lamp_places[2], frame.lamp_lights[2].rgb);
        add_lamp(frame.lamp_places[3], frame.lamp_lights[3].rgb);
    }
    float direct = mix(1.0, AO, AO_LIGHT_AFFECT);
    vec3 diffuse = DIFFUSE_LIGHT * direct;
    vec3 specular = SPECULAR_LIGHT * direct;
#ifndef MODE_ambient_light_disabled
    vec3 ambient = mix(frame.ambient_light, IRRADIANCE.rgb, IRRADIANCE.a);
    diffuse += ambient * AO;
#ifndef MODE_specular_disabled
    specular += reflected_sky(ambient);
#endif
#endif
    return diffuse * ALBEDO * (1.0 - METALLIC) + specular + EMISSION;
}

// Godot's depth fog, beginning at the eye, with a curve of 2. Driven snow and dust straighten it to a ramp.
vec3 fogged(vec3 colour) {
#if defined(MODE_fog_disabled)
    return colour;
#elif defined(USES_FOG)
    return mix(colour, FOG.rgb, FOG.a);
#else
    float reach = min(length(VERTEX) / frame.fog_end, 1.0);
    float amount = smoothstep(0.0, 1.0, reach);
    return mix(colour, frame.fog_colour, mix(amount * amount, reach, frame.fog_linear));
#endif
}

#endif

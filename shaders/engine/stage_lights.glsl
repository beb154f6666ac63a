// A material scene's light, as Godot's Forward+ renderer has it.
#ifdef LIGHTS_HERE

void add_lights(vec3 face_normal) {
    for (int i = 0; i < SUN_COUNT; i++) {
        vec4 colour = stage.light_colours[i];
        add_light(stage.light_axes[i].xyz, colour.rgb * colour.a, 1.0, true, stage.light_shapes[i].z);
    }
    for (int i = SUN_COUNT; i < LIGHT_COUNT; i++) {
        vec4 colour = stage.light_colours[i];
        vec4 shape = stage.light_shapes[i];
        vec4 axis = stage.light_axes[i];
        vec3 offset = stage.light_places[i].xyz - VERTEX;
        float away = max(length(offset), 1e-4);
        float reach = away * stage.light_places[i].w;
        float window = max(1.0 - reach * reach * reach * reach, 0.0);
        float off_axis = clamp((1.0 - dot(offset, axis.xyz) / away) / (1.0 - axis.w), 1e-4, 1.0);
        float cone = shape.y > 0.0 ? 1.0 - pow(off_axis, shape.y) : 1.0;
        if (reach < 1.0) {
            add_light(offset / away, colour.rgb * colour.a, window * window * pow(away, -shape.x) * cone, false, shape.z);
        }
    }
}

#endif
#if defined(PASS_COLOUR) && !defined(IN_VERTEX)

// The sky, and the sky as surfaces of roughness 0.25, 0.56 and 1 mirror it.
layout(binding = 120) uniform samplerCube sharp_sky;
layout(binding = 121) uniform samplerCube rough_sky;
// Over the cosine of the view and the roughness: what facets reflect by Fresnel's term, and in all.
layout(binding = 122) uniform sampler2D facet_table;

vec2 facets = vec2(0.0, 1.0);

void prepare_surface() {
    // Godot's roughness limiter: a normal that turns within a pixel blurs its highlight.
    vec3 across = dFdx(NORMAL);
    vec3 down = dFdy(NORMAL);
    ROUGHNESS = sqrt(min(ROUGHNESS * ROUGHNESS + min(0.5 * (dot(across, across) + dot(down, down)), 0.18), 1.0));
#if !defined(MODE_ambient_light_disabled) && !defined(MODE_diffuse_toon)
    facets = textureLod(facet_table, vec2(dot(NORMAL, VIEW), ROUGHNESS), 0.0).xy;
    energy_compensation = 1.0 + head_on_reflectance() * (1.0 / facets.y - 1.0);
#endif
}

vec3 ambient_light() {
    return ambient_is_sky ? textureLod(rough_sky, mat3(frame.inv_view_matrix) * NORMAL, 2.0).rgb : frame.ambient_light;
}

vec3 mirrored(vec3 normal, float roughness) {
    if (!reflects_sky) {
        return vec3(0.0);
    }
    vec3 ray = mix(reflect(-VIEW, normal), normal, roughness * roughness);
    float horizon = min(1.0 + dot(ray, normal), 1.0);
    ray = mat3(frame.inv_view_matrix) * ray;
    float level = sqrt(roughness) * 4.0 - 2.0;
    vec3 rough = textureLod(rough_sky, ray, max(level, 0.0)).rgb;
    return mix(textureLod(sharp_sky, ray, 0.0).rgb, rough, clamp(level + 1.0, 0.0, 1.0)) * horizon * horizon;
}

vec3 reflected_sky(vec3 ambient) {
    vec3 sky = mix(mirrored(NORMAL, ROUGHNESS), RADIANCE.rgb, RADIANCE.a);
#ifdef USES_CLEARCOAT
    float coat = CLEARCOAT * mix(0.04, 1.0, schlick(clamp(dot(coat_normal, VIEW), 0.0, 1.0)));
    sky = reflects_sky ? mix(sky, mirrored(coat_normal, 0.01 * CLEARCOAT_ROUGHNESS), coat) : sky;
#endif
#ifndef MODE_specular_occlusion_disabled
    // Where no ambient light reaches, little of the sky can.
    float open = min(8.0 * AO * dot(ambient, vec3(0.3, 0.59, 0.11)), 1.0);
    sky *= max(open, min(10.0 * open * METALLIC * (1.0 - ROUGHNESS), 1.0));
#endif
#ifdef MODE_diffuse_toon
    return sky * ALBEDO * (2.0 * SPECULAR * METALLIC);
#else
    vec3 f0 = head_on_reflectance();
    return sky * energy_compensation * ((clamp(50.0 * f0.g, METALLIC, 1.0) - f0) * facets.x + f0 * facets.y);
#endif
}

vec4 fog_here() {
    if (!has_fog) {
        return vec4(0.0);
    }
    float away = length(VERTEX);
    float amount = 1.0 - exp(-away * stage.fog_density);
    if (stage.fog_depths.y > 0.0) {
        float depth = smoothstep(stage.fog_depths.x, stage.fog_depths.y, away);
        amount = pow(max(depth, 1e-12), stage.fog_depths.z) * stage.fog_density;
    }
    float above = (frame.inv_view_matrix * vec4(VERTEX, 1.0)).y - stage.fog_height.x;
    return vec4(fog_light(-VIEW), max(amount, 1.0 - exp(min(above * stage.fog_height.y, 0.0))));
}

#endif

// A material scene's lights and fog, as its spatial and sky shaders share them. Directions are in view space.

layout(constant_id = 4) const bool has_fog = false;
layout(constant_id = 5) const bool ambient_is_sky = false;
layout(constant_id = 6) const bool reflects_sky = false;

#ifndef LIGHT_COUNT
#define LIGHT_COUNT 0
#define SUN_COUNT 0
#endif

// Directional lights come first.
layout(binding = 7, std140) uniform Stage {
    vec4 light_places[16];   // And one over the range.
    vec4 light_axes[16];     // Toward the light, and the cosine of a spot's cone.
    vec4 light_colours[16];  // And the energy.
    vec4 light_shapes[16];   // Attenuation, one over the cone's attenuation, and the specular amount.
    vec3 fog_depths;         // Begin, end and curve. The end is 0 for exponential fog.
    vec2 fog_height;         // And its density.
    float fog_density;
    float fog_sun_scatter;
    float fog_sky_affect;
    mat3 cube_face;
} stage;

vec3 fog_light(vec3 ray) {
    vec3 colour = frame.fog_colour;
    for (int i = 0; i < SUN_COUNT; i++) {
        float glow = pow(max(dot(ray, stage.light_axes[i].xyz), 1e-6), 8.0);
        colour += stage.light_colours[i].rgb * (stage.light_colours[i].a * 3.14159265 * glow * stage.fog_sun_scatter);
    }
    return colour;
}

// Leaves and plants. They are thin, so they show both sides and let light through.
shader_type spatial;
render_mode cull_disabled, specular_disabled;

#include "include/tiles.gdshaderinc"

global uniform float squall_wetness;

varying vec3 vertex_light; // Lamp light, sky light, occlusion.
varying flat vec4 tint_and_layer;

void vertex() {
	vertex_light = vec3(CUSTOM0.xy, CUSTOM0.z * (0.76 + dot(NORMAL, vec3(0.06, 0.24, 0.1))));
	float soaked = squall_wetness * smoothstep(0.8, 1.0, CUSTOM0.y);
	tint_and_layer = vec4(srgb_to_linear(COLOR.rgb) * (1.0 - 0.18 * soaked), UV2.x);
}

void fragment() {
	vec3 footprint = tile_footprint(UV);
	vec4 albedo = textureLod(tile_albedo, vec3(crisp(UV, footprint.xy), tint_and_layer.w), footprint.z);
	ALBEDO = srgb_to_linear(albedo.rgb) * tint_and_layer.rgb;
	AO = sky_share(vertex_light.y) * vertex_light.z;
	EMISSION = ALBEDO * spread_lamp_light(vertex_light.x);
	// A small mip averages thin blades with the holes between them. Without the lift, they would vanish with distance.
	ALPHA = albedo.a * (1.0 + 0.2 * footprint.z);
	ALPHA_SCISSOR_THRESHOLD = 0.47;
}

void light() {
	float reaches = LIGHT_IS_DIRECTIONAL ? smoothstep(0.3, 0.7, vertex_light.y) : smoothstep(0.25, 0.6, vertex_light.x);
	DIFFUSE_LIGHT += LIGHT_COLOR * (ATTENUATION * reaches * (0.25 + 0.65 * max(dot(NORMAL, LIGHT), 0.0)) / PI);
}

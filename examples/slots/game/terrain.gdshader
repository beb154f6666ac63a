shader_type spatial;
render_mode cull_back, diffuse_burley, specular_schlick_ggx;

#include "globals.gdshaderinc"

uniform sampler2DArray albedo_array : source_color, filter_nearest_mipmap_anisotropic;
uniform sampler2DArray normal_array : filter_linear_mipmap_anisotropic;
uniform sampler2DArray specular_array : filter_linear_mipmap_anisotropic;
uniform float layer_glow[256];
uniform int layer_soaks[256];
uniform vec3 layer_tint[256];

varying vec4 baked; // Lamp light, sky light, occlusion and freshness.
varying float gloss;

void vertex() {
	baked = CUSTOM0;
}

float in_volume(sampler3D volume, vec4 box, vec3 at) {
	return box.w > 0.0 ? textureLod(volume, (at - box.xyz) / box.w, 0.0).r : 1.0;
}

void fragment() {
	int layer = int(UV2.x + 0.5);
	vec3 tile = vec3(UV, float(layer));
	vec3 at = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 facing = mat3(INV_VIEW_MATRIX) * NORMAL;
	float open = under_open_sky(at + facing * 0.3) ? 1.0 : 0.0;
	float wet = open * game_wet_ground_on * game_wetness * in_volume(game_climate, game_climate_box, at);

	ALBEDO = textureGrad(albedo_array, tile, dFdx(UV), dFdy(UV)).rgb * COLOR.rgb * COLOR.rgb * layer_tint[layer] * baked.w;
	ALBEDO = mix(ALBEDO * (1.0 - 0.4 * wet * float(layer_soaks[layer])), vec3(0.9), open * game_snow_cover * max(facing.y, 0.0));
	NORMAL_MAP = texture(normal_array, tile).rgb;
	gloss = max(texture(specular_array, tile).r, 0.6 * wet);
	ROUGHNESS = 1.0 - gloss;
	AO = baked.z * baked.y;
	AO_LIGHT_AFFECT = 0.3;
	IRRADIANCE = vec4(mix(game_ground_fill, game_sky_fill, 0.5 + 0.5 * facing.y), 1.0);
	float lamps = 0.2 * baked.x * baked.x * in_volume(game_lamp_occlusion, game_lamp_box, at);
	EMISSION = ALBEDO * (layer_glow[layer] + lamps * vec3(1.0, 0.6, 0.3));
}

void light() {
	vec2 cloud = (INV_VIEW_MATRIX[3].xz + game_cloud_place.xy) * game_cloud_place.w;
	float shade = LIGHT_IS_DIRECTIONAL ? game_cloud_shade.x * game_cloud_shade.y * (0.5 + 0.5 * sin(cloud.x + cloud.y)) : 0.0;
	vec3 arriving = LIGHT_COLOR / PI * ATTENUATION * (1.0 - shade) * max(dot(NORMAL, LIGHT), 0.0);
	DIFFUSE_LIGHT += arriving;
	SPECULAR_LIGHT += arriving * SPECULAR_AMOUNT * gloss * pow(max(dot(reflect(-LIGHT, NORMAL), VIEW), 0.001), 40.0);
}

shader_type spatial;
render_mode blend_mix, cull_disabled, diffuse_burley, specular_schlick_ggx;

#include "res://game/globals.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_linear_mipmap, repeat_disable;
uniform sampler2D depths : hint_depth_texture, filter_linear, repeat_disable;

float height_at(vec2 at) {
	float height = 0.015 * game_waves_on * game_wave_scale.x * sin(at.x * 2.0 + TIME + 1.5 * sin(at.y * 1.3));
	height += game_ripple_state.x * textureLod(game_ripples, (at - game_ripple_area.xy) / game_ripple_area.z, 0.0).r;
	bool near_a_wake = all(greaterThan(at, game_wake_box.xy)) && all(lessThan(at, game_wake_box.zw));
	for (int i = 0; near_a_wake && i < int(game_wake_state.x); i++) {
		vec4 wake = texelFetch(game_wakes, ivec2(i, 0), 0);
		float age = game_wake_state.y - wake.z;
		float past = (distance(at, wake.xy) - age) * 8.0;
		height += 0.004 * wake.w * exp(-past * past - age);
	}
	return height;
}

void fragment() {
	vec3 at = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec2 slope = (vec2(height_at(at.xz + vec2(0.06, 0.0)), height_at(at.xz + vec2(0.0, 0.06))) - height_at(at.xz)) / 0.06;
	NORMAL = normalize(NORMAL - mat3(VIEW_MATRIX) * vec3(slope.x, 0.0, slope.y) * (FRONT_FACING ? 1.0 : -1.0));

	vec4 behind = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, texture(depths, SCREEN_UV).r, 1.0);
	float path = clamp(length(behind.xyz / behind.w) - length(VERTEX), 0.0, 40.0);
	path = isnan(path) || !FRONT_FACING ? 0.0 : path;
	vec3 bed = textureLod(screen, SCREEN_UV + 0.04 * slope, min(0.3 * path, 2.0)).rgb * exp(-path * game_absorption);
	vec3 through = mix(game_murk.rgb, bed, exp(-path * game_murk.a));
	float grazing = 0.02 + 0.98 * pow(clamp(1.0 - dot(NORMAL, VIEW), 0.001, 1.0), 5.0);
	EMISSION = mix(through, sky_toward(mat3(INV_VIEW_MATRIX) * reflect(-VIEW, NORMAL)), grazing * game_reflections_on);
	ALBEDO = 0.05 * game_water_tint * COLOR.rgb;
	ROUGHNESS = 0.1;
	SPECULAR = 0.0;
}

// Blowing dust: grains drawn out along the wind, and a few long gusts that veil what is behind them.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/streak.gdshaderinc"

global uniform float squall_dust;
global uniform vec3 squall_dust_velocity;
global uniform vec3 squall_dust_offset;

uniform vec3 dust_colour : source_color = vec3(0.9, 0.76, 0.55);

varying flat float shade;

void vertex() {
	uint id = uint(INSTANCE_ID);
	uint key = id + 80000u;
	vec4 own = units(hash(key * 4u));
	bool gust = id % 35u == 2u;
	vec3 centre = mote_centre(key, box_of(id), squall_dust_offset * speed_of(own.x), CAMERA_POSITION_WORLD);
	vec3 axis = normalize(squall_dust_velocity + (own.yzw - 0.5) * 1.5);
	vec2 size = gust ? vec2(0.5 + 0.5 * own.y, 7.0) : vec2(0.004 + 0.006 * own.y * own.y, 0.2 + 0.25 * own.z);
	float nearest = nearest_to_eye(centre, axis, 0.5 * size.y) - (gust ? 2.0 : 0.0);

	vec2 shape = streak_shape(VERTEX);
	vec4 corner = streak_corner(shape, centre, axis, size, VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	streak = vec3(shape, (gust ? 0.22 : 0.9) * corner.w * mote_fade(centre, box_of(id), nearest));
	// Some grains are darker than the haze and some lighter, so they show against both sky and ground.
	shade = mix(gust ? 0.55 : 0.3, 1.6, step(0.5, own.w));
	world_position = CAMERA_POSITION_WORLD + corner.xyz;

	bool drawn = is_picked(id, sqrt(max(squall_dust, 0.0) / 2.0) * min(squall_dust / 0.3, 1.0)) && nearest > LENS_CLEAR && is_under_sky(CAMERA_POSITION_WORLD + centre);
	VERTEX = drawn ? mat3(VIEW_MATRIX) * corner.xyz : NOWHERE;
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALBEDO = dust_colour * shade;
	ALPHA = streak_alpha();
}

// Rain from where the single drops give out to the edge of the cover map. Each streak stands for a skein of drops.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/streak.gdshaderinc"

global uniform float squall_rain;
global uniform vec3 squall_rain_velocity;
global uniform vec3 squall_rain_offset;

const Box OUTER_BOX = Box(vec3(48.0, 24.0, 48.0), vec3(24.0, 10.0, 24.0));

void vertex() {
	uint id = uint(INSTANCE_ID);
	uint key = id + 20000u;
	vec4 own = units(hash(key * 4u));
	vec3 centre = mote_centre(key, OUTER_BOX, squall_rain_offset * speed_of(own.x), CAMERA_POSITION_WORLD);
	vec3 up = -normalize(squall_rain_velocity);
	float eye_distance = length(centre);

	vec2 shape = streak_shape(VERTEX);
	vec2 size = vec2(0.02, length(squall_rain_velocity) * (0.05 + 0.04 * own.y));
	vec4 corner = streak_corner(shape, centre, up, size, VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	float fade = smoothstep(4.0, 8.0, eye_distance) * mote_fade(centre, OUTER_BOX, eye_distance);
	streak = vec3(shape, (0.4 + 0.45 * own.z) * corner.w * fade);
	world_position = CAMERA_POSITION_WORLD + corner.xyz;

	bool drawn = is_picked(id, squall_rain / 2.0) && eye_distance > 4.0 && is_under_sky(CAMERA_POSITION_WORLD + centre + up * (0.5 * size.y));
	VERTEX = drawn ? mat3(VIEW_MATRIX) * corner.xyz : NOWHERE;
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALBEDO = vec3(0.8, 0.82, 0.85);
	EMISSION = ALBEDO * mote_flash(world_position);
	ALPHA = streak_alpha();
}

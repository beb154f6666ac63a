// Falling rain, within twelve nodes of the eye.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/streak.gdshaderinc"

global uniform float squall_rain;
global uniform vec3 squall_rain_velocity;
global uniform vec3 squall_rain_offset;

uniform float streak_width = 0.006;
uniform float streak_seconds = 0.035;
uniform float peak_opacity = 0.85;

void vertex() {
	uint id = uint(INSTANCE_ID);
	vec4 own = units(hash(id * 4u));
	float speed = speed_of(own.x);
	vec3 centre = mote_centre(id, box_of(id), squall_rain_offset * speed, CAMERA_POSITION_WORLD);
	vec3 up = -normalize(squall_rain_velocity);
	float streak_length = length(squall_rain_velocity) * streak_seconds * speed * (0.92 + 0.16 * own.y);
	float nearest = nearest_to_eye(centre, up, 0.5 * streak_length);

	vec2 shape = streak_shape(VERTEX);
	vec4 corner = streak_corner(shape, centre, up, vec2(streak_width, streak_length), VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	streak = vec3(shape, peak_opacity * corner.w * mote_fade(centre, box_of(id), nearest));
	world_position = CAMERA_POSITION_WORLD + corner.xyz;
	PROBE(drop_opacity, streak.z);

	vec3 top = CAMERA_POSITION_WORLD + centre + up * (0.5 * streak_length);
	bool drawn = is_picked(id, squall_rain / 2.0) && nearest > LENS_CLEAR && is_under_sky(top);
	VERTEX = drawn ? mat3(VIEW_MATRIX) * corner.xyz : NOWHERE;
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALBEDO = vec3(0.8, 0.82, 0.85);
	EMISSION = ALBEDO * mote_flash(world_position);
	ALPHA = streak_alpha();
}

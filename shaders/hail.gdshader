// Hail: short, thick, white streaks, and stones that bounce where they land and lie for a moment.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/clock.gdshaderinc"
#include "include/streak.gdshaderinc"

global uniform vec3 squall_sky_fill;
global uniform float squall_hail;
global uniform vec3 squall_hail_velocity;
global uniform vec3 squall_hail_offset;

const Box BOUNCE_BOX = Box(vec3(12.0, 48.0, 12.0), vec3(6.0, 24.0, 6.0));
const int BOUNCE_TICKS = 90;

// Two hops, the second lower, and then rest. `age` is from 0 to 1.
float hop(float age) {
	float first = age / 0.28;
	float second = (age - 0.28) / 0.14;
	return 4.0 * max(max(first * (1.0 - first), 0.25 * second * (1.0 - second)), 0.0);
}

void vertex() {
	uint id = uint(INSTANCE_ID);
	uint key = id + 40000u;
	vec4 own = units(hash(key * 4u));
	Box box = box_of(id);
	vec3 centre = mote_centre(key, box, squall_hail_offset * speed_of(own.x), CAMERA_POSITION_WORLD);
	vec3 axis = -normalize(squall_hail_velocity);
	vec2 size = vec2(0.009 + 0.012 * own.y * own.y, length(squall_hail_velocity) * 0.008);
	float opacity = 1.0;
	if (id % 3u == 0u) {
		int clock = squall_tick + int(own.x * float(BOUNCE_TICKS));
		float age = float(clock % BOUNCE_TICKS) / float(BOUNCE_TICKS);
		box = BOUNCE_BOX;
		centre = mote_centre(hash(key + uint(clock / BOUNCE_TICKS) * 65536u), box, vec3(0.0), CAMERA_POSITION_WORLD);
		centre.xz += (own.zw - 0.5) * min(age, 0.42);
		size = vec2(0.026, 0.052) * (0.7 + 0.8 * own.y);
		centre.y += 0.5 * size.y + hop(age) * (0.1 + 0.3 * own.z) - clearance(CAMERA_POSITION_WORLD + centre);
		axis = INV_VIEW_MATRIX[1].xyz;
		opacity = 1.0 - smoothstep(0.8, 1.0, age);
	}
	float nearest = nearest_to_eye(centre, axis, 0.5 * size.y);

	vec2 shape = streak_shape(VERTEX);
	vec4 corner = streak_corner(shape, centre, axis, size, VIEW_MATRIX, PROJECTION_MATRIX, VIEWPORT_SIZE);
	streak = vec3(shape, opacity * corner.w * mote_fade(centre, box, nearest));
	world_position = CAMERA_POSITION_WORLD + corner.xyz;

	// Hailstorms come in at well under 1, and a thin one does not read as hail.
	bool picked = is_picked(id, sqrt(max(squall_hail, 0.0) / 2.0) * min(squall_hail / 0.3, 1.0));
	vec3 position = CAMERA_POSITION_WORLD + centre;
	bool drawn = picked && nearest > LENS_CLEAR && is_under_sky(position) && position.y > squall_cover_floor + 1.0;
	VERTEX = drawn ? mat3(VIEW_MATRIX) * corner.xyz : NOWHERE;
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALBEDO = vec3(1.0);
	// Ice throws back more of the sky than a matt white would.
	EMISSION = squall_sky_fill * 0.5 + mote_flash(world_position);
	// Rounded off, or a stone would be as pointed as a raindrop's streak.
	ALPHA = min(streak_alpha() * 2.0, 1.0) * (1.0 - smoothstep(0.3, 0.7, length(streak.xy)));
}

// Falling snow: crystals close up, dots further off, and streaks when a gale drives it.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/clock.gdshaderinc"
#include "include/falling.gdshaderinc"

global uniform float squall_snow;
global uniform vec3 squall_snow_velocity;
global uniform vec3 squall_snow_offset;
global uniform float squall_whiteout;
global uniform vec3 squall_sky_fill;

uniform float flake_radius = 0.025;

varying vec3 world_position;
varying vec2 on_flake; // From -1 to 1, turning with it.
varying flat vec3 flake; // Its opacity, how much of a crystal it shows, and a pixel's width on it.

void vertex() {
	uint id = uint(INSTANCE_ID);
	uint key = id + 60000u;
	vec4 own = units(hash(key * 4u));
	vec2 turns = minute_phase() * floor(9.0 + 9.0 * own.zw) + own.wz * 7.0;
	vec3 sway = vec3(wave(turns.x), 0.0, wave(turns.y)) * 0.22;
	vec3 centre = mote_centre(key, box_of(id), squall_snow_offset * speed_of(own.x) + sway, CAMERA_POSITION_WORLD);
	vec3 in_view = mat3(VIEW_MATRIX) * centre;

	bool clump = hash(key) % 25u == 0u;
	float radius = flake_radius * mix(0.45, 1.2, own.y) * (clump ? 1.5 : 1.0);
	float smear = 1.0 + 2.5 * smoothstep(5.0, 12.0, length(squall_snow_velocity));
	float pixel = pixel_at(in_view, PROJECTION_MATRIX, VIEWPORT_SIZE);
	vec2 true_size = radius * vec2(1.0 / (0.3 + 0.7 * smear), smear);
	vec2 size = max(true_size, vec2(MIN_PIXELS * pixel));
	vec3 path = mat3(VIEW_MATRIX) * squall_snow_velocity;
	vec2 along = normalize(path.xy - in_view.xy * (path.z / min(in_view.z, -0.1)) + vec2(0.0, 1e-4));
	vec2 corner = 2.0 * VERTEX.xy;
	vec2 spin = normalize(vec2(wave(turns.x * 2.0), wave(turns.x * 2.0 + 0.25)));
	on_flake = vec2(dot(corner, spin), dot(corner, vec2(-spin.y, spin.x)));

	float eye_distance = length(centre);
	float crystal = clump ? 0.0 : smoothstep(3.0, 6.0, radius / max(pixel, 1e-6)) * (1.0 - smoothstep(1.1, 1.6, smear));
	flake = vec3(sqrt(true_size.x * true_size.y / (size.x * size.y)) * mote_fade(centre, box_of(id), eye_distance), crystal, pixel / radius);
	world_position = CAMERA_POSITION_WORLD + centre;

	bool drawn = is_picked(id, squall_snow / 4.0) && eye_distance > LENS_CLEAR + size.y && is_under_sky(world_position);
	vec2 spread = vec2(along.y, -along.x) * (corner.x * size.x) + along * (corner.y * size.y);
	VERTEX = drawn ? in_view + vec3(spread, 0.0) : NOWHERE;
}

// The distance to a six-armed crystal's arms, each with a pair of barbs.
float to_crystal(vec2 at) {
	at = abs(at);
	vec2 turned = abs(vec2(dot(at, vec2(0.5, 0.866)), dot(at, vec2(-0.866, 0.5))));
	vec2 arm = turned.y < at.y ? turned : at;
	float barb = abs(dot(arm - vec2(0.5, 0.0), vec2(0.866, -0.5))) + max(arm.y - 0.22, 0.0);
	return min(min(arm.y, barb), arm.x - 0.16);
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	float reach = length(on_flake);
	float disc = 1.0 - smoothstep(0.35, 1.0, reach);
	float crystal = (1.0 - smoothstep(0.05, 0.08 + flake.z, to_crystal(on_flake))) * (1.0 - smoothstep(0.85, 1.0, reach));
	ALBEDO = vec3(0.95);
	// Snow is lit from below by other snow, which keeps it whiter than the sky behind it.
	EMISSION = squall_sky_fill * (0.45 + 0.5 * squall_whiteout) + mote_flash(world_position);
	ALPHA = 0.95 * flake.x * mix(disc, max(crystal, 0.25 * disc), flake.y);
}

void light() {
	DIFFUSE_LIGHT += mote_light(VIEW, LIGHT, LIGHT_COLOR * ATTENUATION);
}

shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform;

#include "globals.gdshaderinc"

const vec3 BOX = vec3(20.0, 12.0, 20.0);

uniform int drop_count = 1000;

varying float opacity;

float chance(uint key) {
	key = (key ^ (key >> 16u)) * 0x45D9F3Bu;
	key = (key ^ (key >> 16u)) * 0x45D9F3Bu;
	return float((key ^ (key >> 16u)) >> 8u) / 16777216.0;
}

void vertex() {
	uint key = uint(INSTANCE_ID) * 3u;
	vec3 start = vec3(chance(key), chance(key + 1u), chance(key + 2u)) * BOX - vec3(0.0, TIME * 12.0, 0.0);
	vec3 at = CAMERA_POSITION_WORLD + mod(start - CAMERA_POSITION_WORLD, BOX) - 0.5 * BOX;
	vec3 seen = (VIEW_MATRIX * vec4(at + vec3(0.0, VERTEX.y * 0.5, 0.0), 1.0)).xyz;
	// PROJECTION_MATRIX[1][1] is negative in Godot, and this leans on that.
	float pixel = 2.0 * seen.z / (PROJECTION_MATRIX[1][1] * VIEWPORT_SIZE.y);
	float width = max(0.012, 2.0 * pixel);
	opacity = 0.012 / width * smoothstep(0.4, 1.5, length(seen));
	bool falls = float(INSTANCE_ID) < 0.5 * game_rain * float(drop_count) && under_open_sky(at) && game_eye_under_water < 0.5;
	VERTEX = falls ? seen + vec3(VERTEX.x * width, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
}

void fragment() {
	vec2 inside = 1.0 - abs(UV * 2.0 - 1.0);
	ALPHA = opacity * inside.x * inside.y;
	if (ALPHA < 0.002) {
		discard;
	}
	ALBEDO = vec3(0.9);
}

void light() {
	DIFFUSE_LIGHT += LIGHT_COLOR * ATTENUATION * 0.2;
}

// A bolt: the server's texture on an upright quad that faces the eye, or without one, a jagged line and a branch.
shader_type spatial;
render_mode blend_add, cull_disabled, depth_draw_never, fog_disabled, shadows_disabled, skip_vertex_transform, unshaded;

#include "include/noise.gdshaderinc"

uniform sampler2D bolt_texture : source_color, filter_linear, repeat_disable;
uniform bool bolt_has_texture = false;
uniform float bolt_height = 100.0;
uniform float bolt_brightness = 1.0;
uniform uint bolt_seed = 0u;

varying vec2 on_bolt; // In heights of the bolt, across from its foot and up.

void vertex() {
	vec3 foot = MODEL_MATRIX[3].xyz;
	vec2 toward = normalize(foot.xz - CAMERA_POSITION_WORLD.xz + vec2(1e-4, 0.0));
	on_bolt = vec2(VERTEX.x * (bolt_has_texture ? 1.0 : 0.4), VERTEX.y + 0.5);
	vec3 offset = vec3(-toward.y * on_bolt.x, on_bolt.y, toward.x * on_bolt.x) * bolt_height;
	VERTEX = (VIEW_MATRIX * vec4(foot + offset, 1.0)).xyz;
}

// Straight runs between random points, `runs` to the bolt's height, that start from 0.
float zigzag(float up, float runs, uint seed) {
	float cell = floor(up * runs);
	float from = cell > 0.0 ? unit(cell_hash(ivec2(int(cell), 0), seed)) : 0.5;
	return (mix(from, unit(cell_hash(ivec2(int(cell) + 1, 0), seed)), up * runs - cell) - 0.5) / runs;
}

float jagged(float up, uint seed) {
	return 0.7 * zigzag(up, 7.0, seed) + 0.8 * zigzag(up, 23.0, seed + 1u) + 0.7 * zigzag(up, 83.0, seed + 2u);
}

// A core and the glow round it, `apart` from a line.
float stroke(float apart, float width, float pixel) {
	float drawn = max(width, pixel);
	return (1.0 - smoothstep(0.0, 2.0 * drawn, apart)) * width / drawn + 0.03 / (1.0 + apart * apart * 9000.0);
}

void fragment() {
	if (bolt_has_texture) {
		vec4 texel = texture(bolt_texture, UV);
		ALBEDO = texel.rgb * texel.a;
	} else {
		const float FORK = 0.3;
		float pixel = fwidth(on_bolt.x);
		float trunk = jagged(on_bolt.y, bolt_seed);
		float below = max(FORK - on_bolt.y, 0.0);
		float branch = trunk + jagged(below, bolt_seed + 7u) + below * (bolt_seed % 2u == 0u ? 0.5 : -0.5);
		float lit = max(stroke(abs(on_bolt.x - trunk), 0.0014, pixel),
				stroke(abs(on_bolt.x - branch), 0.0007, pixel) * (1.0 - smoothstep(0.05, 0.22, below)));
		ALBEDO = vec3(0.75, 0.8, 1.0) * lit * (1.0 - smoothstep(0.12, 0.2, abs(on_bolt.x))) * (1.0 - smoothstep(0.7, 1.0, on_bolt.y));
	}
	ALBEDO *= 6.0 * bolt_brightness;
}

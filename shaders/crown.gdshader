// The sheet of water that stands up round a splash. The mesh is a plain tube, with UV round it and up it.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, specular_disabled;

#include "include/thrown_water.gdshaderinc"

uniform float crown_age = 0.35; // From 0 to 1.
uniform vec2 crown_size = vec2(0.55, 0.9); // The radius that its foot spreads to, and the height that it rises to.
uniform vec2 crown_lean = vec2(0.0);
uniform float crown_seed = 0.0;
uniform vec2 crown_light = vec2(0.0, 1.0);

const float FINGERS = 18.0;
const float CROWN_PEAK = 0.42; // The age at which it is tallest.
const float CROWN_SHED = 0.5; // And at which the lip between its fingers goes.

varying vec3 world_position;
varying vec2 span; // The width of one finger's share of the ring, and the length of the sheet from foot to tip.

void vertex() {
	vec2 outward = VERTEX.xz;
	float up = UV.y;
	float side = 1.0 + 0.6 * dot(outward, crown_lean);
	float rising = 1.0 - min(crown_age / CROWN_PEAK, 1.0);
	float falling = max(crown_age - CROWN_PEAK, 0.0) / (1.0 - CROWN_PEAK);
	float height = crown_size.y * side * (1.0 - rising * rising) * (1.0 - 0.75 * falling * falling);
	float foot = crown_size.x * (1.0 - 0.4 * (1.0 - crown_age) * (1.0 - crown_age));
	// A tulip: a skirt at the water, a waist, and a flare that opens as it ages.
	float flare = crown_size.x * side * (0.2 + 1.15 * crown_age);
	float skirt = (1.0 - up) * (1.0 - up);
	float radius = foot * (0.88 + 0.25 * skirt * skirt * skirt) + flare * up * up;
	VERTEX.xz = outward * radius + crown_lean * (crown_size.y * crown_age * 0.6 * up);
	VERTEX.y = height * up * (1.0 - 0.3 * falling * up * up);
	NORMAL = normalize(vec3(outward.x * (height + 0.01), -2.0 * flare * up, outward.y * (height + 0.01)));
	span = vec2(TAU * radius / FINGERS, length(vec2(height, flare)));
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	levels = crown_light;
}

// Noise that closes round the ring, with `cells` cells to the turn, a power of two.
float ring_noise(vec2 uv, int cells, float rows, uint part) {
	return value_noise(uv * vec2(float(cells), rows), cells, uint(crown_seed) * 8u + part).x;
}

void fragment() {
	float finger = min(floor(UV.x * FINGERS), FINGERS - 1.0);
	vec4 own = units(hash(uint(crown_seed) * 32u + uint(finger)));
	float blur = 1e-4 + 0.5 * (length(vec2(dFdx(UV.x), dFdy(UV.x))) * FINGERS * span.x + length(vec2(dFdx(UV.y), dFdy(UV.y))) * span.y) * 0.6;
	float thick = crown_size.x * 0.036;

	// Across is 0 on the finger and 1 where its share ends. The lip hangs between two fingers in a U, and runs on up them.
	float stands = 0.5 + 0.24 * (own.x - 0.5) + 0.5 * (own.w - 0.5) * max(UV.y - 0.7, 0.0);
	float along = UV.x * FINGERS - finger - stands;
	float across = abs(along) / (along < 0.0 ? stands : 1.0 - stands);
	float root = 0.62 + 0.14 * ring_noise(vec2(UV.x, 0.0), 8, 0.0, 1u);
	float sag = min(0.55 * span.x / span.y, 0.3);
	float below_lip = (length(vec2(1.0 - across, max(root - UV.y, 0.0) / sag)) - 1.0) * 0.5 * span.x;

	float bead_radius = thick * (1.4 + 0.9 * own.z);
	float tip = mix(root + 0.07, 1.0 - 1.3 * bead_radius / span.y, 0.15 + 0.85 * own.y);
	float past_tip = (UV.y - tip) * span.y;
	float to_bead = length(vec2(along * span.x, past_tip)) / bead_radius;
	float bead = 1.0 - smoothstep(1.0 - blur / bead_radius, 1.0 + blur / bead_radius, to_bead);

	float shed = smoothstep(CROWN_SHED - 0.05, CROWN_SHED + 0.2, crown_age);
	float stroke = thick * mix(1.15, 0.6, smoothstep(root - 0.1, root + 0.2, UV.y)) * (1.0 - 0.3 * shed);
	float lip = (1.0 - smoothstep(stroke - blur, stroke + blur, abs(below_lip))) * (1.0 - smoothstep(-blur, blur, past_tip));
	lip *= 1.0 - smoothstep(0.0, 0.15, across - mix(1.0, 0.08, shed));

	// The film is clear where it is seen square on, with streaks that run up it and a rib under each finger.
	float streaks = ring_noise(UV, 128, 2.5, 2u);
	float blotches = ring_noise(UV, 32, 5.0, 3u);
	float edge_on = 1.0 - abs(dot(NORMAL, VIEW));
	float rib = (1.0 - smoothstep(0.0, 0.3, across)) * smoothstep(0.05, 0.6, UV.y);
	float film = 0.08 + 0.3 * streaks * streaks + 0.4 * edge_on * edge_on * edge_on + 0.22 * rib + 0.3 * (1.0 - smoothstep(0.0, 5.0 * thick, below_lip));
	// It tears from the lip down.
	film *= smoothstep(-blur, blur, below_lip) * smoothstep(0.0, 0.12, 1.35 - UV.y - 0.5 * blotches + 0.6 * rib - 0.85 * shed - 2.0 * max(crown_age - 0.7, 0.0));
	float skirt = (1.0 - smoothstep(0.02, 0.1 + 0.16 * blotches, UV.y)) * (0.35 + 0.5 * streaks) * smoothstep(0.0, 0.02, UV.y);

	float white = max(max(lip, bead), skirt);
	// A bead is brightest on top, and the lip along its middle.
	float round_shade = mix(1.0 - 0.25 * min(abs(below_lip) / stroke, 1.0), 0.9 + 0.2 * clamp(past_tip / bead_radius, -1.0, 0.5), bead);
	ALBEDO = mix(vec3(0.6, 0.78, 0.85), vec3(0.93, 0.96, 0.98) * round_shade, white);
	EMISSION = ALBEDO * bead_glow(world_position);
	AO = sky_share(levels.y);
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALPHA = mix(min(film, 0.8), 0.92, white) * smoothstep(0.0, 0.06, crown_age) * (1.0 - smoothstep(0.7, 1.0, crown_age)) * smoothstep(0.15, 0.5, length(VERTEX));
}

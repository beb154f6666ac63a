// What rain does to the ground. None of it adds light or colour: the ground's own albedo darkens, and its
// surface smooths and bends to catch the sky.
#include "noise.gdshaderinc"

global uniform float squall_wetness;
global uniform bool squall_wet;

const float WATER_ROUGHNESS = 0.06;
const float WATER_SPECULAR = 0.354; // A reflectance of 0.02, by Godot's 0.16 times the square.

// Each from 0 to 1.
struct Wetting {
	float film;
	float margin; // Just above the waterline.
	float water;
	float depth;
	float mark; // Under a splash.
};

// Where water stands in a tile's relief, on its scale of heights from 0 to 1.
float water_level(float wetness) {
	return 0.45 * smoothstep(0.35, 1.0, wetness);
}

// How far into a basin a point lies: 0 outside, over 0.5 where it counts as flooded, 1 in the middle. The
// threshold is in deviations of the noise, fitted to flood 5% of the ground at a wetness of 0.6, 23% at 0.865
// and 34% at 1.
float basin(vec2 at, float wetness) {
	float lie = 0.8 * even_noise(at * 0.5, 128, 3u) + 0.6 * even_noise(at * 0.5 + vec2(0.5, 0.47), 128, 5u);
	float dry = 1.0 - wetness;
	float threshold = 0.375 + dry * (1.91 + 2.12 * dry);
	return smoothstep(-0.7, 0.7, lie - threshold) * smoothstep(0.3, 0.45, wetness);
}

// `level` is 0 where no water can stand. `softness` is how much the height changes over a pixel.
Wetting wetting(float film, float level, float height, float softness) {
	float under = level - height;
	float holds = smoothstep(0.0, 0.04, level);
	return Wetting(
			film * (1.0 - 0.5 * smoothstep(0.75, 1.0, height)),
			holds * smoothstep(-0.25, 0.0, under),
			holds * smoothstep(-softness, softness, under),
			clamp(under * 1.5, 0.0, 1.0),
			0.0);
}

// Water that runs down a wall, from 0 to 1: threads a texel or two wide, with slugs sliding down them. `at` is
// along the wall and up it. `fallen` is how far the water has run, and wraps at 64.
float runoff(vec2 at, float fallen) {
	vec4 thread = units(cell_hash(ivec2(int(floor(at.x * 12.0)) & 1023, 0), 41u));
	float across = 1.0 - abs(fract(at.x * 12.0) * 2.0 - 1.0);
	float slug = fract((at.y + fallen * floor(2.0 + 2.9 * thread.y)) * 0.5 + thread.z);
	return step(thread.x, 0.3) * smoothstep(0.1, 0.6, across) * (0.35 + 0.65 * (1.0 - slug) * (1.0 - slug) * smoothstep(0.0, 0.04, slug));
}

// From 0.35 to 1. Soil soaks, and stone only sheens.
float wet_albedo_scale(Wetting wet, float porosity) {
	float damp = (1.0 - 0.2 * wet.margin) * (1.0 - 0.2 * wet.mark);
	float drowned = (1.0 - mix(0.28, 0.4, porosity)) * (1.0 - 0.2 * wet.depth);
	return (1.0 - mix(0.14, 0.26, porosity) * wet.film) * mix(damp, drowned, wet.water);
}

float wet_roughness(Wetting wet, float dry) {
	float filmed = mix(dry, min(dry, 0.32), wet.film);
	return mix(mix(filmed, min(filmed, 0.22), max(wet.margin, wet.mark)), WATER_ROUGHNESS, wet.water);
}

// How much of the tile's own relief still shows.
float wet_relief(Wetting wet) {
	return (1.0 - 0.3 * wet.film) * (1.0 - 0.35 * wet.margin) * (1.0 - wet.water);
}

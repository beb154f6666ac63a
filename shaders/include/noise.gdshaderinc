// Hashes and noise. They work on integers, which every device computes alike.

// The PCG output permutation.
uint hash(uint key) {
	uint state = key * 747796405u + 2891336453u;
	uint word = ((state >> ((state >> 28u) + 4u)) ^ state) * 277803737u;
	return (word >> 22u) ^ word;
}

uint cell_hash(ivec2 cell, uint seed) {
	uint mixed = (uint(cell.x) * 2654435761u) ^ (uint(cell.y) * 2246822519u + seed);
	mixed = (mixed ^ (mixed >> 15u)) * 3266489917u;
	return mixed ^ (mixed >> 13u);
}

// From 0 up to 1.
float unit(uint bits) {
	return float(int(bits >> 8u)) / 16777216.0;
}

// Four values from 0 to 1, of eight bits each.
vec4 units(uint bits) {
	return vec4(ivec4(uvec4(bits, bits >> 8u, bits >> 16u, bits >> 24u) & uvec4(255u))) / 255.0;
}

// The hashes of a cell's corners, in a pattern that repeats every `period` cells, a power of two.
uvec4 corner_hashes(vec2 cell, int period, uint seed) {
	ivec2 low = ivec2(cell) & ivec2(period - 1);
	ivec2 high = (low + 1) & ivec2(period - 1);
	return uvec4(cell_hash(low, seed), cell_hash(ivec2(high.x, low.y), seed),
			cell_hash(ivec2(low.x, high.y), seed), cell_hash(high, seed));
}

// Smooth noise from 0 to 1 in x, and its slope in y and z.
vec3 value_noise(vec2 at, int period, uint seed) {
	vec2 cell = floor(at);
	vec2 inside = at - cell;
	vec4 corner = vec4(ivec4(corner_hashes(cell, period, seed) >> 16u)) / 65535.0;
	vec2 blend = inside * inside * (3.0 - 2.0 * inside);
	vec2 rise = corner.yz - corner.x;
	float twist = corner.x - corner.y - corner.z + corner.w;
	return vec3(corner.x + dot(rise, blend) + twist * blend.x * blend.y,
			(rise + twist * blend.yx) * 6.0 * inside * (1.0 - inside));
}

// Noise with a mean of 0 and a deviation of about 1. It has almost no features larger than a cell, so any
// patch of ground holds nearly the same share of high values.
float even_noise(vec2 at, int period, uint seed) {
	vec2 cell = floor(at);
	vec2 inside = at - cell;
	uvec4 corner = corner_hashes(cell, period, seed);
	vec4 slope_x = vec4(ivec4(corner >> 24u)) - 127.5;
	vec4 slope_y = vec4(ivec4(corner & uvec4(255u))) - 127.5;
	vec4 plane = slope_x * (inside.x - vec4(0.0, 1.0, 0.0, 1.0)) + slope_y * (inside.y - vec4(0.0, 0.0, 1.0, 1.0));
	vec2 blend = inside * inside * (3.0 - 2.0 * inside);
	return mix(mix(plane.x, plane.y, blend.x), mix(plane.z, plane.w, blend.x), blend.y) / 24.5;
}

// Like a sine of `turns` whole turns, but a polynomial, which devices agree on more closely.
float wave(float turns) {
	float ramp = abs(fract(turns) * 2.0 - 1.0);
	return ramp * ramp * (6.0 - 4.0 * ramp) - 1.0;
}

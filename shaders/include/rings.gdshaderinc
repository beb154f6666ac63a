// The rings that drops throw, on the ground and on water.
#include "clock.gdshaderinc"
#include "noise.gdshaderinc"

global uniform vec3 squall_origin;
global uniform float squall_splashes;
global uniform bool squall_splashing;

// Each cell of a grid holds at most one drop in each period.
struct RingGrid {
	int cells_per_256; // A whole number, so that the grid stays put when the origin moves.
	int period_ticks;
	float life_share; // Of the period.
	float chance; // Of a drop in a cell, at intensity 1.
	vec2 radii; // The least and the most that a ring grows to, in nodes.
	float half_width;
};

// Cells of 0.22 nodes with a drop each 0.6 s: on two grids, 31 drops a square node a second at intensity 1.
const RingGrid SPLASH_GRID = RingGrid(1164, 36, 0.6, 0.45, vec2(0.035, 0.075), 0.013);
const RingGrid WATER_GRID = RingGrid(400, 54, 1.0, 0.6, vec2(0.11, 0.24), 0.02);

// How far a ring has spread, fast at first, and how much of it is left. All three are from 0 to 1.
vec2 ring_life(float age) {
	return vec2(1.0 - (1.0 - age) * (1.0 - age), 1.0 - age);
}

// The slope of one grid's ring at `at` in x and y, and the wet mark under it in z. A ring stays inside its
// cell, so no neighbour is looked at. One thinner than a pixel is widened and lowered in proportion.
vec3 ring_of_grid(RingGrid grid, vec2 at, float pixel_nodes, float shift, uint seed) {
	float cell_nodes = 256.0 / float(grid.cells_per_256);
	vec2 in_cells = at / cell_nodes + shift;
	vec2 corner = floor(in_cells);
	uint key = cell_hash(ivec2(corner) + ivec2(squall_origin.xz / 256.0) * grid.cells_per_256, seed);
	float clock = float(squall_tick % (grid.period_ticks * 256)) / float(grid.period_ticks) + unit(key);
	vec4 drop = units(hash(key + uint(int(clock) & 255)));
	vec2 life = ring_life(min(fract(clock) / grid.life_share, 1.0));
	float left = life.y * step(drop.w + 0.001, grid.chance * squall_splashes);

	float largest = mix(grid.radii.x, grid.radii.y, drop.z);
	float room = 0.5 * cell_nodes - largest - 2.0 * grid.half_width;
	vec2 in_cell = (in_cells - corner - 0.5) * cell_nodes;
	vec2 offset = in_cell - (drop.xy * 2.0 - 1.0) * room;
	float reach = sqrt(dot(offset, offset) + 1e-8);
	float radius = largest * life.x;

	float width = max(grid.half_width, pixel_nodes);
	float across = clamp((reach - radius) / (2.0 * width), -1.0, 1.0);
	float bell = 1.0 - across * across;
	float inside = clamp((0.5 * cell_nodes - max(abs(in_cell.x), abs(in_cell.y))) / grid.half_width, 0.0, 1.0);
	// The slope of a crest whose height is the bell cubed, scaled to peak at 1.
	float slope = -3.5 * across * bell * bell * grid.half_width / width;
	float mark = clamp((radius + grid.half_width - reach) / width, 0.0, 1.0);
	return vec3(offset * (slope / reach), mark) * (left * inside);
}

// Two grids, half a cell apart, hide each other's rows.
vec3 rings(RingGrid grid, vec2 at, float pixel_nodes) {
	vec3 first = ring_of_grid(grid, at, pixel_nodes, 0.0, 11u);
	vec3 second = ring_of_grid(grid, at, pixel_nodes, 0.5, 29u);
	return vec3(first.xy + second.xy, max(first.z, second.z));
}

float splash_visibility(float pixel_nodes) {
	return 1.0 - smoothstep(0.012, 0.03, pixel_nodes);
}

vec3 ground_splashes(vec2 at, float pixel_nodes) {
	vec3 splash = rings(SPLASH_GRID, at, pixel_nodes);
	return splash * splash_visibility(pixel_nodes);
}

vec2 water_rings(vec2 at, float pixel_nodes) {
	vec3 ring = rings(WATER_GRID, at, pixel_nodes);
	return ring.xy * (1.0 - smoothstep(0.04, 0.12, pixel_nodes));
}

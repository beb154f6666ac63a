// A gas giant's bands. Each row of cells has one, with its own centre, thickness and rate of drift.

#include "gas_lattice.gdshaderinc"

#ifndef FINE_OCTAVE
#define FINE_OCTAVE(cell, inside, period, seed) row_noise(cell, inside, 0, period, seed)
#endif

// All in cells.
const float THINNEST = 0.25;
const float THICKEST = 0.55;
const float WANDER = 0.32;
const float DRIFT_A_SECOND = 0.045;
// How many rows either side of a pixel's own are looked at.
const int ROWS_EITHER_SIDE = 1;
// In thicknesses. Past this a band has no say in a pixel's colour.
const float BAND_REACH = 1.05;

// The gap between the furthest that a band reaches from its centre and the nearest row that is not looked at.
float row_scan_headroom() {
	return float(ROWS_EITHER_SIDE) - (BAND_REACH * THICKEST + 0.5 * WANDER);
}

// From a point to the middle of the band of the row `rows_down` from its own, in that band's thicknesses.
float band_distance(ivec2 cell, vec2 inside, int rows_down, int period, float seconds) {
	uint row = hash(uint(wrapped(cell.y + rows_down, period)) + 2113u);
	vec4 traits = units(row);
	// Rows slide at their own rates, some backward, so that neighbours shear.
	float slid = inside.x + seconds * DRIFT_A_SECOND * (2.0 * traits.z - 1.0);
	int column = cell.x + int(floor(slid));
	float along = slid - floor(slid);
	float sway = 0.55 * row_noise(column, along, 2, period, row) + 0.3 * row_noise(column, along, 1, period, row + 977u) +
			0.15 * FINE_OCTAVE(column, along, period, row + 7919u);
	return abs(inside.y - float(rows_down) - traits.x + (sway - 0.5) * WANDER) / mix(THINNEST, THICKEST, traits.y);
}

float nearest_band(ivec2 cell, vec2 inside, int rows_either_side, int period, float seconds) {
	float nearest = BAND_REACH;
	for (int rows_down = -rows_either_side; rows_down <= rows_either_side; rows_down++) {
		nearest = min(nearest, band_distance(cell, inside, rows_down, period, seconds));
	}
	return nearest;
}

// How much four more rows either side would change a point, given in cells. It must be nothing.
float unscanned_influence(vec2 at) {
	ivec2 cell = ivec2(floor(at));
	return nearest_band(cell, fract(at), ROWS_EITHER_SIDE, 32, 0.0) - nearest_band(cell, fract(at), ROWS_EITHER_SIDE + 4, 32, 0.0);
}

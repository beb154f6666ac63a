// Noise along one row of an endless grid. A place is a whole cell and a fraction of one, and the two are never added:
// a float far from the origin has no room for the fraction.

#include "noise.gdshaderinc"

// `%` is undefined below zero, so the cell is first lifted by a multiple of the period.
int wrapped(int cell, int period) {
	return (cell + (1073741824 / period) * period) % period;
}

// Noise from 0 to 1 with a knot every 2^`coarseness` cells. It repeats every `period` cells.
float row_noise(int cell, float inside, int coarseness, int period, uint seed) {
	int knot = cell >> coarseness;
	float along = (float(cell - (knot << coarseness)) + inside) / float(1 << coarseness);
	int knots = max(period >> coarseness, 1);
	float before = unit(hash(uint(wrapped(knot, knots)) + seed));
	float after = unit(hash(uint(wrapped(knot + 1, knots)) + seed));
	return mix(before, after, smoothstep(0.0, 1.0, along));
}

// The light on water that a splash has thrown into the air.
#include "falling.gdshaderinc"
#include "highlight.gdshaderinc"
#include "tiles.gdshaderinc"

global uniform vec3 squall_sky_fill;

varying flat vec2 levels; // Lamp light, sky light.

// What a white bead gives off besides its share of the sun and the ambient light. It is a lens, and gathers the sky.
vec3 bead_glow(vec3 position) {
	return spread_lamp_light(levels.x) + (0.7 * squall_sky_fill + mote_flash(position)) * sky_share(levels.y);
}

void light() {
	DIFFUSE_LIGHT += mote_light(VIEW, LIGHT, LIGHT_COLOR * (ATTENUATION * light_reaches(LIGHT_IS_DIRECTIONAL, levels)));
}

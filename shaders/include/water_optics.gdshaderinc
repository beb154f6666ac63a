// What water does to the light that passes through it.
#include "tiles.gdshaderinc"

// The share of red, green and blue that a node of water takes, for light that goes down to a bed and comes back.
global uniform vec3 squall_water_absorption;
global uniform vec3 squall_water_tint;
global uniform vec4 squall_water_murk; // Its glow under an open sky, and its density.
global uniform bool squall_under_water;
global uniform float squall_water_level; // The top of the water that the eye is in.

// The glow of the water round an eye that has this lamp light and sky light.
vec3 murk_at(vec2 light) {
	return squall_water_murk.rgb * sky_share(light.y) + squall_water_tint * spread_lamp_light(light.x) * 2.0;
}

// `colour` as it is seen through `nodes` of water along `ray`. Murk is brighter toward the surface.
vec3 through_water(vec3 colour, float nodes, vec3 ray, vec3 murk) {
	vec3 clear = exp(-(0.25 * squall_water_absorption + squall_water_murk.w) * nodes);
	return mix(murk * (0.75 + 0.45 * ray.y), colour, clear);
}

// The share of daylight that gets down to `depth`.
vec3 light_at_depth(float depth) {
	return exp(-0.4 * squall_water_absorption * max(depth, 0.0));
}

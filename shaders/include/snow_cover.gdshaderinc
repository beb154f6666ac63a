// Settled snow.
#include "noise.gdshaderinc"

global uniform float squall_snow_cover;
global uniform bool squall_snowy;

const vec3 SNOW_ALBEDO = vec3(0.78, 0.8, 0.83);
const float SNOW_ROUGHNESS = 0.72;

// Snow settles on the art's own grid, sixteen texels to a node, each at its own threshold, so that a dusting is
// scattered texels that fill in. Hollows fill first. It gives the cover in x and a small shade for the texel in y.
vec2 settled_snow(vec2 at, float level, float height, float pixel_nodes) {
	vec4 texel = units(cell_hash(ivec2(floor(at * 16.0)) & ivec2(4095), 31u));
	float lie = 0.02 + 0.24 * height + 0.22 * value_noise(at, 256, 32u).x;
	// Texels smaller than a pixel give way to their mean.
	float blur = smoothstep(0.03, 0.1, pixel_nodes);
	float sharp = smoothstep(0.0, 0.03, level - lie - 0.46 * texel.x);
	return mix(vec2(sharp, texel.y), vec2(clamp((level - lie) / 0.48, 0.0, 1.0), 0.5), blur);
}

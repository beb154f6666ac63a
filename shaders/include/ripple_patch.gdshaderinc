// The simulated patch of water round the eye: its slope, the caustics that it throws, and its froth.
#include "clock.gdshaderinc"
#include "noise.gdshaderinc"

global uniform bool squall_rippling;
global uniform sampler2D squall_ripple_height : filter_linear, repeat_disable;
global uniform vec4 squall_ripple_area; // Corner x, corner z, side, and the height of its surface.
global uniform vec3 squall_sun_direction;
global uniform vec3 squall_sun_light;

const float RIPPLE_CELL = 0.125;

float ripple_height(vec2 at) {
	return textureLod(squall_ripple_height, (at - squall_ripple_area.xy) / squall_ripple_area.z, 0.0).r;
}

// 1 on the water that the patch lies on, and 0 on a pond at another height.
float on_patch(float height) {
	return step(abs(height - squall_ripple_area.w), 0.4);
}

vec2 ripple_slope(vec2 at) {
	vec2 half_cell = vec2(0.5 * RIPPLE_CELL, 0.0);
	return vec2(ripple_height(at + half_cell.xy) - ripple_height(at - half_cell.xy),
			ripple_height(at + half_cell.yx) - ripple_height(at - half_cell.yx)) / RIPPLE_CELL;
}

// How many times the surface concentrates the sun on a point of the bed. A crest is a lens, and a trough spreads light.
float ripple_focus(vec3 bed) {
	float depth = clamp(squall_ripple_area.w - bed.y, 0.0, 16.0);
	vec2 refracted = squall_sun_direction.xz * 0.75;
	vec2 at = bed.xz + refracted * (depth * inversesqrt(1.0 - dot(refracted, refracted)));
	vec2 apart = vec2(2.0 * RIPPLE_CELL, 0.0);
	float around = ripple_height(at + apart.xy) + ripple_height(at - apart.xy) + ripple_height(at + apart.yx) + ripple_height(at - apart.yx);
	float curvature = (around - 4.0 * ripple_height(at)) / (apart.x * apart.x);
	return 1.0 / clamp(1.0 + 0.25 * depth * curvature, 1.0 / 2.5, 1.0 / 0.3);
}

// The share of a focus that shows. There is none by moonlight or under a closed sky.
float caustic_share() {
	return 0.7 * smoothstep(0.15, 0.75, squall_sun_light.g);
}

// One grid of bubbles: bright rims round clearer middles, each popping after a second or so.
float bubbles(vec2 at, int cells_per_256, float churn, float pixel_nodes, uint seed) {
	float per_node = float(cells_per_256) / 256.0;
	vec2 in_cells = at * per_node;
	uint key = cell_hash(ivec2(floor(in_cells)) & ivec2(31), seed);
	vec4 bubble = units(hash(key + uint((squall_tick + int(key & 63u)) >> 6)));
	float radius = 0.24 + 0.22 * bubble.z;
	float reach = length(fract(in_cells) - 0.5 - (bubble.xy - 0.5) * (1.0 - 2.0 * radius)) / radius;
	float blur = pixel_nodes * per_node;
	float rim = mix(0.3, 1.0, min(reach * reach, 1.0)) * (1.0 - smoothstep(0.85 - blur, 1.0 + blur, reach));
	return mix(rim * smoothstep(0.0, 0.15, churn - bubble.w), 0.3 * churn, smoothstep(0.3, 0.8, blur));
}

// How much of the surface is froth where the patch is this steep. A slow noise makes it come in clumps.
float froth(vec2 at, float steepness, float eye_distance, float pixel_nodes) {
	vec3 clumps = value_noise(at * 4.0 + minute_phase() * 64.0, 64, 23u);
	float churn = min(sqrt(clamp((steepness - 0.35) / 0.65, 0.0, 1.0)) * (0.7 + 1.3 * clumps.x), 1.0);
	vec2 swirled = at + clumps.yz * 0.02;
	float cover = 0.2 * churn + bubbles(swirled, 3648, churn, pixel_nodes, 24u) + bubbles(swirled, 1600, churn * 0.7, pixel_nodes, 25u);
	return min(cover, 1.0) * 0.85 * (1.0 - smoothstep(20.0, 28.0, eye_distance));
}

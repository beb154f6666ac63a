// What is inside ice: fractures, cloud and air pockets. They are fixed in the world, and owe nothing to the tile.
#include "noise.gdshaderinc"

// Red and green each pass through one half on a fracture.
uniform sampler3D ice_fractures : filter_linear, repeat_enable;
// Four noises round one half.
uniform sampler3D ice_clouds : filter_linear, repeat_enable;
// The share of red, green and blue that a node of ice takes.
uniform vec3 ice_absorption = vec3(0.5, 0.2, 0.09);
uniform float ice_cloudiness = 1.0;

// The periods differ, so the whole repeats only at their product.
const float FRACTURE_PERIOD = 12.0;
const float CLOUD_PERIOD = 11.0;
const float ICE_PERIOD = 132.0;
const float ICE_LAYER = 1.15; // How deep the march goes, square to the face.
const float MEAN_DENSITY = 0.3; // Of what scatters light, a node.

// Light that a path has scattered back, and the share that has come through.
struct Interior {
	vec3 scattered;
	float clear;
};

vec4 ice_cloud(vec3 at) {
	return textureLod(ice_clouds, at / CLOUD_PERIOD, 0.0) * 2.0 - 1.0;
}

// About how many nodes a point is from the nearest fracture of each family, with a sign for its side.
vec2 fracture_offset(vec3 at) {
	return (textureLod(ice_fractures, at / FRACTURE_PERIOD, 0.0).rg - 0.5) * 0.5;
}

// Many fractures have healed, which breaks up the cells' outlines.
vec2 fracture_strength(vec4 cloud) {
	return smoothstep(vec2(-0.18), vec2(0.3), cloud.gb) * (0.8 + 0.5 * cloud.a);
}

float cloud_density(vec4 cloud) {
	return ice_cloudiness * (0.13 + 0.4 * smoothstep(-0.1, 0.6, cloud.r));
}

// How much of a flattened air pocket the ray from `from` shows, if the cell that holds `at` has one.
float air_pocket(vec3 at, vec3 from, vec3 inward, float chance, float pixel_nodes) {
	const vec3 squashed = vec3(1.0, 1.6, 1.0);
	vec3 cell = floor(at * 3.0);
	ivec3 wrapped = ivec3(cell - 3.0 * ICE_PERIOD * floor((cell + 0.5) / (3.0 * ICE_PERIOD)));
	uint key = cell_hash(wrapped.xz, uint(wrapped.y) * 40503u);
	vec4 own = units(key);
	vec3 offset = ((cell + 0.25 + 0.5 * own.xyz) / 3.0 - from) * squashed;
	vec3 heading = inward * squashed;
	float along = dot(offset, heading) / dot(heading, heading);
	float radius = 0.011 + 0.042 * own.w * own.w * own.w;
	float miss = length(offset - heading * along) / radius;
	float blur = 0.1 + pixel_nodes / radius;
	// One that is too small to see fades, rather than sparkling.
	float seen = (1.0 - smoothstep(1.0 - 0.5 * blur, 1.0 + 0.5 * blur, miss)) * (1.0 - smoothstep(0.8, 2.0, blur));
	return seen * mix(0.5, 1.0, min(miss * miss, 1.0)) * step(unit(hash(key)), chance) * smoothstep(0.0, 0.03, along);
}

// 24 samples along `nodes` of a refracted ray. A fracture is found where the side changes between two of them, so it is
// a sheet with no thickness and no steps.
Interior march_ice(vec3 from, vec3 inward, float nodes, vec2 first_offset, vec4 first_cloud, float pixel_nodes) {
	vec3 stride = inward * (nodes / 8.0);
	vec3 stride_tint = exp(-ice_absorption * (nodes / 4.0));
	float sharpness = 1.0 / (0.012 + pixel_nodes);
	vec2 side = clamp(first_offset * sharpness, -1.0, 1.0);
	vec4 cloud = first_cloud;
	vec3 at = from;
	vec3 tint = vec3(1.0);
	Interior inside = Interior(vec3(0.0), 1.0);
	vec3 pocket = vec3(0.0);
	for (int i = 0; i < 8; i++) {
		vec2 first = clamp(fracture_offset(at + stride / 3.0) * sharpness, -1.0, 1.0);
		vec2 second = clamp(fracture_offset(at + stride / 1.5) * sharpness, -1.0, 1.0);
		vec2 third = clamp(fracture_offset(at + stride) * sharpness, -1.0, 1.0);
		vec4 next_cloud = ice_cloud(at + stride);
		vec2 near_strength = fracture_strength(cloud);
		vec2 far_strength = fracture_strength(next_cloud);
		vec2 crossed = abs(first - side) * mix(near_strength, far_strength, 0.17) + abs(second - first) * mix(near_strength, far_strength, 0.5) +
				abs(third - second) * mix(near_strength, far_strength, 0.83);
		// A fracture is widest where it meets the face, and feathers away inside.
		float opacity = min(max(crossed.x, crossed.y) * (0.2 - 0.018 * float(i)) + cloud_density(next_cloud) * nodes / 8.0, 0.9);
		pocket = max(pocket, tint * inside.clear * air_pocket(at + 0.5 * stride, from, inward, 0.1 + 0.8 * first_cloud.a, pixel_nodes));
		inside.scattered += tint * (inside.clear * opacity);
		inside.clear *= 1.0 - opacity;
		tint *= stride_tint;
		side = third;
		cloud = next_cloud;
		at += stride;
	}
	inside.scattered = mix(inside.scattered, vec3(1.0), 0.75 * pocket);
	inside.clear *= 1.0 - 0.75 * pocket.g;
	return inside;
}

// Adds `nodes` of ice with no features, which begin `start` nodes in.
Interior plain_ice(Interior before, float start, float nodes, float density) {
	float opacity = 1.0 - exp(-density * nodes);
	vec3 tint = exp(-ice_absorption * (2.0 * start + 0.8 * nodes));
	return Interior(before.scattered + tint * (before.clear * opacity), before.clear * (1.0 - opacity));
}

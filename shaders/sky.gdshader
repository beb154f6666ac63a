// The dome, one layer of cloud, the sun or the moon, and stars.
shader_type sky;

#include "include/noise.gdshaderinc"

global uniform vec3 squall_sky_zenith;
global uniform vec3 squall_sky_horizon;
global uniform float squall_daylight;
global uniform float squall_overcast;
global uniform float squall_haze;
global uniform vec3 squall_cloud_colour;
global uniform float squall_cloud_cover;
global uniform float squall_cloud_height;
global uniform vec2 squall_cloud_offset; // It wraps at 8192.

// From 0 to 1 in x, and its slope in y and z. `detail` fades the finer octaves before they would sparkle.
vec3 cloud_noise(vec2 at, float detail) {
	vec3 coarse = value_noise(at / 128.0, 64, 1u) * 0.5;
	// Each octave is pushed along the slope of the one before, which curls the edges and hides the grid.
	vec3 middle = value_noise(at / 64.0 + coarse.yz * 0.7 + 0.37, 128, 2u) * 0.28;
	vec3 fine = value_noise(at / 32.0 + middle.yz + 0.71, 256, 3u) * 0.14;
	vec3 finest = value_noise(at / 16.0 + fine.yz * 1.5 + 0.13, 512, 4u) * 0.08;
	return coarse + middle + mix(vec3(0.11, 0.0, 0.0), fine + finest, detail);
}

float stars(vec3 direction) {
	vec2 at = direction.xz / (1.0 + abs(direction.y)) * 90.0;
	vec4 star = units(cell_hash(ivec2(floor(at)), 7u));
	float glint = max(1.0 - length(fract(at) - 0.2 - 0.6 * star.xy) * 6.0, 0.0);
	return glint * star.z * star.z * step(0.9, star.w);
}

void sky() {
	float up = max(EYEDIR.y, 0.0);
	float low = (1.0 - up) * (1.0 - up);
	vec3 dome = mix(squall_sky_zenith, squall_sky_horizon, low * low);
	vec3 glare = vec3(0.0);
	if (LIGHT0_ENABLED) {
		float apart = max(1.0 - dot(EYEDIR, LIGHT0_DIRECTION), 0.0);
		vec3 light = LIGHT0_COLOR * LIGHT0_ENERGY;
		glare = light * (0.3 / (1.0 + apart * 90.0));
		// A surface's own highlight shows the sun, so the reflected sky leaves it out.
		if (!AT_CUBEMAP_PASS) {
			dome += light * 24.0 * (1.0 - smoothstep(0.0004, 0.0005, apart));
			dome += stars(EYEDIR) * 0.7 * (1.0 - smoothstep(0.0, 0.3, squall_daylight));
		}
	}

	// The layer curves down to the horizon, and is always drawn as far enough overhead to read as sky.
	float altitude = max(squall_cloud_height - POSITION.y, 200.0);
	vec2 at = POSITION.xz + squall_cloud_offset + EYEDIR.xz * (altitude / (up + 0.12));
	vec3 cloud = cloud_noise(at, smoothstep(0.0, 0.2, up));
	float thickness = cloud.x - mix(0.8, 0.12, squall_cloud_cover) + 0.25 * smoothstep(0.6, 1.0, squall_overcast);
	float shade = mix(1.0 - 0.3 * smoothstep(0.05, 0.35, thickness), 1.55 - 1.5 * cloud.x, squall_overcast);
	vec3 cloud_colour = squall_cloud_colour * (shade + 0.06 * (cloud.y - cloud.z));
	vec3 colour = mix(dome, cloud_colour, smoothstep(0.0, 0.14, thickness)) + glare;
	COLOR = mix(squall_sky_horizon, colour, smoothstep(0.02, 0.2 + 0.25 * squall_overcast, up) * (1.0 - squall_haze * (1.0 - 0.15 * up)));
	// A storm deck is drawn darker than the light that it gives. Puddles see its true brightness.
	if (AT_CUBEMAP_PASS) {
		COLOR *= 1.0 + 4.2 * squall_overcast * smoothstep(0.1, 0.7, up);
	}
}

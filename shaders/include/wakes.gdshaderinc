// The rings round bodies that the ripple patch does not draw.
#include "noise.gdshaderinc"

global uniform bool squall_waking;
global uniform sampler2D squall_wakes : filter_nearest, repeat_disable; // x, z, birth and strength.
global uniform sampler2D squall_wake_headings : filter_nearest, repeat_disable;
global uniform float squall_wake_count;
global uniform float squall_wake_clock;
global uniform vec4 squall_wake_bounds; // The least x and z that a ring reaches, and the greatest.
global uniform vec4 squall_wake_ring; // Its first radius, its speed, its half width and its life.

// The slope outward in x, and the crest in y, `reach` nodes from a point of full strength that is `age` seconds old.
// It is one wave in a packet. One that is finer than a pixel loses its slope, and its crest widens and dims.
vec2 wake_ring(float reach, float age, float pixel_nodes) {
	float radius = squall_wake_ring.x + squall_wake_ring.y * max(age, 0.0);
	float width = max(squall_wake_ring.z, 1.5 * pixel_nodes);
	float across = (reach - radius) / width;
	float packet = max(1.0 - 0.25 * across * across, 0.0);
	float left = smoothstep(0.0, 0.1, age) * max(1.0 - age / squall_wake_ring.w, 0.0) * inversesqrt(1.0 + 2.0 * radius);
	float sharp = squall_wake_ring.z / width;
	return vec2(0.6 * sharp * wave(0.5 * across + 0.25), max(wave(0.5 * across), 0.0) * packet * packet) * (packet * packet * left * sharp);
}

// The slope of all the rings at `at` in x and y, and their crests in z. They are gone 32 nodes from the eye.
vec3 wake_rings(vec2 at, float eye_distance, float pixel_nodes) {
	bool reached = all(greaterThan(at, squall_wake_bounds.xy)) && all(lessThan(at, squall_wake_bounds.zw)) && eye_distance < 32.0;
	int count = reached ? int(squall_wake_count) : 0;
	vec3 sum = vec3(0.0);
	for (int i = 0; i < count; i++) {
		vec4 point = texelFetch(squall_wakes, ivec2(i, 0), 0);
		vec2 offset = at - point.xy;
		float reach = sqrt(dot(offset, offset) + 1e-6);
		// An unbroken trail's rings would cancel along its path and leave only the V. Points this far apart need help to.
		float along = dot(offset, texelFetch(squall_wake_headings, ivec2(i, 0), 0).xy) / reach;
		vec2 ring = wake_ring(reach, squall_wake_clock - point.z, pixel_nodes) * (point.w * (1.0 - 0.72 * along * along));
		sum += vec3(offset * (ring.x / reach), ring.y);
	}
	// A wide ring must not be cut off square.
	vec2 inside = min(at - squall_wake_bounds.xy, squall_wake_bounds.zw - at);
	return sum * (smoothstep(0.0, 0.06, min(inside.x, inside.y)) * (1.0 - smoothstep(19.0, 32.0, eye_distance)));
}

// Rings that spread over a pool from the points where things have hit it.
shader_type spatial;
render_mode blend_mix, depth_draw_opaque, cull_disabled;

#include "include/probe.gdshaderinc"

const int SLOTS = 16;
// From a ring's front to where it has fallen to 1/e, in metres.
const float RING_WIDTH = 0.25;

uniform vec4 water_color : source_color = vec4(0.1, 0.3, 0.45, 0.85);
uniform vec4 ripple_color : source_color = vec4(0.85, 0.95, 1.0, 1.0);
uniform float water_metallic : hint_range(0.0, 1.0) = 0.4;
uniform float water_roughness : hint_range(0.0, 1.0) = 0.15;
uniform float fresnel_power : hint_range(0.5, 8.0) = 4.0;
uniform float scroll_speed : hint_range(0.0, 0.5) = 0.05;
uniform sampler2D normal_map : hint_normal;

// Each is world x, world z, the clock when it began, and an amplitude that is 0 in an empty slot.
uniform vec4 ripples[SLOTS];
// The ripples' own clock. TIME returns to 0 each hour, which would make every live ripple unborn.
uniform float now = 0.0;
uniform float ripple_speed : hint_range(0.5, 8.0) = 2.5;
uniform float ripple_wavelength : hint_range(0.05, 1.0) = 0.2;
uniform float ripple_lifetime : hint_range(0.5, 6.0) = 2.5;
uniform float ripple_height : hint_range(0.0, 0.4) = 0.08;

varying vec2 world_xz;

struct Rings {
	float lift;
	vec2 tilt;
	float strength;
};

// Crests fade to their mean where a `pixel`, in metres, is too wide to hold them.
Rings rings_at(vec2 at, float pixel) {
	Rings sum = Rings(0.0, vec2(0.0), 0.0);
	float resolved = 1.0 - smoothstep(0.25, 0.6, pixel / ripple_wavelength);
	for (int slot = 0; slot < SLOTS; slot++) {
		float age = now - ripples[slot].z;
		if (ripples[slot].w > 0.0 && age >= 0.0 && age < ripple_lifetime) {
			vec2 outward = at - ripples[slot].xy;
			float radius = length(outward);
			float past_front = radius - age * ripple_speed;
			float strength = ripples[slot].w * (1.0 - smoothstep(0.0, ripple_lifetime, age)) *
					exp(-past_front * past_front / (RING_WIDTH * RING_WIDTH));
			float phase = TAU * past_front / ripple_wavelength;
			sum.lift += strength * sin(phase);
			sum.tilt += outward / max(radius, 0.01) * (strength * resolved * cos(phase));
			sum.strength += strength;
		}
	}
	return sum;
}

void vertex() {
	world_xz = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xz;
	float lift = ripple_height * rings_at(world_xz, 0.0).lift;
	VERTEX.y += lift;
	PROBE(lift, lift);
}

void fragment() {
	Rings rings = rings_at(world_xz, max(length(dFdx(world_xz)), length(dFdy(world_xz))));
	PROBE(ring, rings.strength);
	// A plane's binormal points along -Z, and the surface leans away from its own rise.
	vec2 chop = texture(normal_map, UV + TIME * scroll_speed * vec2(1.0, 0.7)).xy * 2.0 - 1.0;
	NORMAL_MAP = normalize(vec3(chop + 1.5 * rings.tilt * vec2(-1.0, 1.0), 1.0)) * 0.5 + 0.5;
	NORMAL_MAP_DEPTH = 0.6;

	float glow = min(0.5 * rings.strength, 1.0);
	float grazing = pow(clamp(1.0 - dot(NORMAL, VIEW), 0.0001, 1.0), fresnel_power);
	ALBEDO = mix(water_color.rgb, ripple_color.rgb, glow);
	EMISSION = 0.4 * glow * ripple_color.rgb;
	ALPHA = mix(water_color.a, 1.0, grazing);
	METALLIC = water_metallic;
	ROUGHNESS = water_roughness;
}

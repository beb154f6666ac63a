// The surface of lakes and rivers, from above and below: waves, rain rings, wakes and ripples, what is seen through
// them, and what is mirrored in them.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "include/cover.gdshaderinc"
#include "include/flash.gdshaderinc"
#include "include/highlight.gdshaderinc"
#include "include/probe.gdshaderinc"
#include "include/rings.gdshaderinc"
#include "include/ripple_patch.gdshaderinc"
#include "include/screen.gdshaderinc"
#include "include/wakes.gdshaderinc"
#include "include/water_optics.gdshaderinc"

uniform bool near_eye = true;
uniform float detail_distance = 22.0;
uniform vec2 eye_light = vec2(0.0, 1.0); // Lamp light and sky light.
uniform float wave_height = 1.0;
uniform float refraction = 0.12;
// How much a ripple's slope toward the sun brightens it.
uniform float ripple_shade = 0.6;

global uniform vec3 squall_wind;

varying vec3 world_position;
varying vec2 vertex_light; // Lamp light, sky light.
varying flat vec3 face_normal;
varying flat vec2 waves; // How far they have travelled, and how steep they are.
varying vec3 caustic_light; // What the bed gains or loses where the sun reaches the surface.

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vertex_light = CUSTOM0.xy;
	face_normal = NORMAL;
	// The travel wraps at 256, where the noise repeats.
	waves = vec2(float(squall_tick % 32768) / 128.0, wave_height * (0.016 + 0.004 * length(squall_wind)));
}

// Two trains of waves that cross, each fading out before a pixel is too wide to show it.
vec2 wave_slope(vec2 at, float pixel_nodes) {
	vec2 swell = value_noise(vec2(at.x + at.y * 0.5, at.y * 1.5 - at.x * 0.5) * 0.5 + waves.x, 64, 21u).yz;
	vec2 chop = value_noise(vec2(at.x * 2.0 - at.y, at.y * 2.5 + at.x) + swell * 0.3 - waves.x * vec2(2.0, 1.0), 128, 22u).yz;
	return (swell / (1.0 + pixel_nodes * 2.0) + chop * 0.8 / (1.0 + pixel_nodes * 12.0)) * waves.y;
}

// The depth of what stands in front of the ray at a point `along` it, if it is the first such, or else `found`.
float first_in_front(float found, vec3 from, vec3 span, float along) {
	vec3 at = from + span * along;
	float depth = depth_at(at.xy);
	return found == 0.0 && depth > at.z && depth < from.z ? depth : found;
}

// Where the screen shows what a reflected ray meets, and in z how sure that is. A ray is straight in screen position
// and depth, from the water at `from` to its vanishing point at depth 0. `toward` is its direction in clip space.
vec3 reflected_uv(vec3 from, vec4 toward) {
	vec3 span = vec3(toward.xy / max(toward.w, 0.05) * 0.5 + 0.5, 0.0) - from;
	float depth = first_in_front(0.0, from, span, 0.15);
	depth = first_in_front(depth, from, span, 0.38);
	depth = first_in_front(depth, from, span, 0.62);
	depth = first_in_front(depth, from, span, 0.86);
	// From just over the water, the whole shore is this close to the vanishing point.
	depth = first_in_front(depth, from, span, 1.0);
	// Go to where the ray is as deep as the thing found, and then again from what is there.
	float nearer = depth_at(from.xy + span.xy * (1.0 - depth / from.z));
	nearer = nearer < from.z ? nearer : depth;
	vec2 uv = from.xy + span.xy * (1.0 - max(nearer, depth * 0.6) / from.z);
	vec2 border = min(uv, 1.0 - uv);
	return vec3(uv, smoothstep(0.0, 0.05, min(border.x + 0.04, border.y)) * smoothstep(0.05, 0.3, toward.w) * float(depth > 0.0));
}

// How much brighter a face with this slope is for being turned to the sun. With the sun overhead, the light comes from
// across the view. Gentle slopes are given more than their share, or the rings far from a body would not show.
float turned_to_light(vec2 slope, vec2 view_right) {
	vec2 to_sun = squall_sun_direction.xz * inversesqrt(max(1.0 - squall_sun_direction.y * squall_sun_direction.y, 0.01));
	float turned = -dot(slope, mix(to_sun, view_right, smoothstep(0.9, 0.99, squall_sun_direction.y)));
	return ripple_shade * turned * (1.25 + 1.0 / (0.16 + 2.0 * abs(turned)));
}

void fragment() {
	vec2 here = vec2(length(VERTEX), FRAGCOORD.z);
	vec3 ray = mat3(INV_VIEW_MATRIX) * -VIEW;
	float pixel_nodes = sqrt(length(dFdx(world_position)) * length(dFdy(world_position)));
	float level = abs(face_normal.y);
	vec2 rain = vec2(0.0);
	if (near_eye && squall_splashing) {
		float fade = 1.0 - smoothstep(0.5, 1.0, here.x / detail_distance);
		rain = water_rings(world_position.xz, pixel_nodes) * (0.3 * level * fade * exposure_to_rain(world_position, vertex_light.y));
	}
	vec2 stirred = vec2(0.0);
	float foam = 0.0;
	if (squall_waking) {
		vec3 rings = wake_rings(world_position.xz, here.x, pixel_nodes) * level;
		stirred = rings.xy * inversesqrt(1.0 + dot(rings.xy, rings.xy));
		foam = 0.18 * min(rings.z * rings.z * 1.5, 1.0);
		PROBE(wake, vec2(length(rings.xy), foam));
	}
	float rippled = level * on_patch(world_position.y);
	if (squall_rippling) {
		vec2 ripple = ripple_slope(world_position.xz) * rippled;
		stirred += 0.8 * ripple;
		float churned = froth(world_position.xz, length(ripple), here.x, pixel_nodes);
		foam = max(foam, churned);
		PROBE(froth, churned);
	}
	// From below there is no glitter to show the waves, so they are drawn steeper.
	vec2 swell = wave_slope(world_position.xz, pixel_nodes) * (level * (squall_under_water ? 3.0 : 1.0)) + rain;
	vec2 slope = swell + stirred;
	vec3 normal = normalize(face_normal - vec3(slope.x, 0.0, slope.y) * face_normal.y) * (FRONT_FACING ? 1.0 : -1.0);
	NORMAL = mat3(VIEW_MATRIX) * normal;
	ROUGHNESS = 0.09;

	float through = max(nodes_behind(SCREEN_UV, here), 0.0);
	// Waves and rain rings are too low to bend anything by their own slope.
	vec2 tilt = 4.0 * swell + stirred;
	vec2 bend = (mat3(VIEW_MATRIX) * vec3(tilt.x, 0.0, tilt.y)).xy * vec2(1.0, -1.0);
	float lever = squall_under_water ? min(through, 1.0) : min(through, 1.5) / max(here.x, 0.5);
	vec3 beyond = colour_at(bent_uv(SCREEN_UV, bend * (refraction * lever), here));
	vec3 mirrored = reflect(ray, normal);
	if (squall_under_water) {
		// At a grazing angle a wave would turn the ray up through the surface.
		mirrored.y = mix(mirrored.y, -abs(mirrored.y), level);
	}
	vec3 mirror = reflected_uv(vec3(SCREEN_UV, here.y), PROJECTION_MATRIX * (VIEW_MATRIX * vec4(mirrored, 0.0)));
	float facing = clamp(dot(NORMAL, VIEW), 0.0, 1.0);
	// Water reflects too little to show a ripple that is looked down on, so its faces are also lit as a slope is.
	float turned = turned_to_light(stirred, INV_VIEW_MATRIX[0].xz);
	float shade = max(1.0 + turned - dot(rain, 2.6 * INV_VIEW_MATRIX[0].xz + INV_VIEW_MATRIX[2].xz), 0.3);
	float focus = 1.0;
	caustic_light = vec3(0.0);

	if (squall_under_water) {
		// The world above is seen only through a window overhead. Past its rim the surface mirrors the bed.
		vec3 murk = murk_at(eye_light);
		float to_bed = mix(100.0, max(nodes_behind(mirror.xy, here), 0.0), step(0.001, mirror.z));
		vec3 deep = through_water(vec3(0.0), 100.0, mirrored, murk);
		vec3 bed = through_water(colour_at(mirror.xy) * light_at_depth(-mirrored.y * to_bed), to_bed, mirrored, murk);
		float window = mix(smoothstep(0.6, 0.68, facing) * mix(0.55, 1.0, smoothstep(0.66, 0.95, facing)), 0.9, 1.0 - level);
		vec3 seen = mix(mix(deep, bed, mirror.z) * 1.15 + murk * (1.3 * facing), beyond * light_at_depth(2.0), window);
		seen *= max(shade + 0.6 * turned_to_light(swell, INV_VIEW_MATRIX[0].xz), 0.3);
		vec3 white = squall_water_murk.ggg * (5.0 * sky_share(vertex_light.y)) + spread_lamp_light(vertex_light.x);
		EMISSION = through_water(mix(seen, white, foam), here.x, ray, murk);
		ALBEDO = vec3(0.0);
		SPECULAR = 0.0;
		RADIANCE = vec4(0.0, 0.0, 0.0, 1.0);
	} else {
		vec3 clear = FRONT_FACING ? exp(-squall_water_absorption * through) : vec3(0.8);
		float slant = 1.0 - facing;
		float enters = (0.98 - 0.98 * slant * slant * slant * slant * slant) * shade * (1.0 - foam);
		vec3 bed = beyond * clear * enters;
		if (squall_rippling) {
			focus = mix(1.0, ripple_focus(world_position + ray * min(through, 32.0)), rippled);
			caustic_light = bed * ((focus - 1.0) * caustic_share());
		}
		ALBEDO = squall_water_tint * (1.0 - clear) * min(enters, 2.0) + 0.8 * foam + vec3(0.06, 0.08, 0.09) * max(turned, 0.0);
		EMISSION = bed + ALBEDO * spread_lamp_light(vertex_light.x);
		if (squall_flashing) {
			EMISSION += ALBEDO * flash_light(world_position, normal, vertex_light.y);
		}
		AO = sky_share(vertex_light.y);
		SPECULAR = 0.25;
		RADIANCE = vec4(colour_at(mirror.xy), mirror.z);
	}
	PROBE(caustics, focus);
}

void light() {
	if (!squall_under_water) {
		float reaches = ATTENUATION * light_reaches(LIGHT_IS_DIRECTIONAL, vertex_light);
		vec3 arriving = LIGHT_COLOR * (reaches * max(dot(NORMAL, LIGHT), 0.0) / PI);
		DIFFUSE_LIGHT += arriving;
		SPECULAR_LIGHT += arriving * highlight(NORMAL, VIEW, LIGHT, ROUGHNESS) + caustic_light * (LIGHT_IS_DIRECTIONAL ? reaches : 0.0);
	}
}

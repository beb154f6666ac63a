// The surface of lakes and rivers: waves, rain rings and ripples, the bed seen through them, and the shore in them.
shader_type spatial;
render_mode cull_disabled, depth_draw_always;

#include "include/cover.gdshaderinc"
#include "include/flash.gdshaderinc"
#include "include/rings.gdshaderinc"
#include "include/tiles.gdshaderinc"

uniform sampler2D screen : hint_screen_texture, filter_nearest;
uniform sampler2D screen_depth : hint_depth_texture, filter_nearest;

uniform bool near_eye = true;
uniform float detail_distance = 22.0;
uniform float wave_height = 1.0;
uniform float refraction = 0.12;
// The share of red, green and blue that a node of water takes.
uniform vec3 absorption = vec3(0.62, 0.26, 0.22);
uniform vec3 murk : source_color = vec3(0.1, 0.25, 0.29);

global uniform vec3 squall_wind;
global uniform bool squall_rippling;
global uniform sampler2D squall_ripple_height : filter_linear, repeat_disable;
global uniform vec4 squall_ripple_area; // Corner x, corner z, side, and the height of its surface.

varying vec3 world_position;
varying vec2 vertex_light; // Lamp light, sky light.
varying flat vec3 face_normal;
varying flat vec2 waves; // How far they have travelled, and how steep they are.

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

vec2 ripple_slope(vec3 position) {
	vec2 uv = (position.xz - squall_ripple_area.xy) / squall_ripple_area.z;
	vec2 cell = vec2(0.5 / float(textureSize(squall_ripple_height, 0).x), 0.0);
	vec2 rise = vec2(textureLod(squall_ripple_height, uv + cell.xy, 0.0).r - textureLod(squall_ripple_height, uv - cell.xy, 0.0).r,
			textureLod(squall_ripple_height, uv + cell.yx, 0.0).r - textureLod(squall_ripple_height, uv - cell.yx, 0.0).r);
	return rise * (step(abs(position.y - squall_ripple_area.w), 0.4) / (2.0 * cell.x * squall_ripple_area.z));
}

// Bubbles where the ripples are steep: bright rims round clearer middles, each popping within a second.
float froth(vec2 at, float steepness, float pixel_nodes) {
	vec2 in_cells = at * 12.0 + value_noise(at * 4.0, 1024, 23u).yz * 0.4;
	uint key = cell_hash(ivec2(floor(in_cells)) & ivec2(1023), 24u);
	vec4 bubble = units(hash(key + uint((squall_tick + int(key & 63u)) >> 6)));
	float reach = length(fract(in_cells) - 0.35 - 0.3 * bubble.xy) / (0.2 + 0.15 * bubble.z);
	float rim = mix(0.45, 1.0, min(reach, 1.0)) * (1.0 - smoothstep(0.8, 1.2, reach));
	float churn = smoothstep(0.25, 0.8, steepness);
	float bubbles = rim * smoothstep(0.0, 0.2, churn - bubble.w * 0.7);
	return 0.3 * churn + 0.55 * mix(bubbles, 0.3 * churn, smoothstep(0.02, 0.06, pixel_nodes));
}

ivec2 pixel_at(vec2 uv) {
	return ivec2(clamp(uv, 0.0, 0.9999) * vec2(textureSize(screen_depth, 0)));
}

float depth_at(vec2 uv) {
	return texelFetch(screen_depth, pixel_at(uv), 0).r;
}

// The depth of what stands in front of the ray at a point `along` it, if it is the first such, or else `found`.
float first_in_front(float found, vec3 from, vec3 span, float along) {
	vec3 at = from + span * along;
	float depth = depth_at(at.xy);
	return found == 0.0 && depth > at.z && depth < from.z ? depth : found;
}

// What the screen shows along a reflected ray, and in alpha how sure that is. A ray is straight in screen
// position and depth, from the water at `from` to its vanishing point at depth 0.
vec4 reflection(vec3 from, vec2 vanishing_point) {
	vec3 span = vec3(vanishing_point, 0.0) - from;
	float depth = first_in_front(0.0, from, span, 0.15);
	depth = first_in_front(depth, from, span, 0.38);
	depth = first_in_front(depth, from, span, 0.62);
	depth = first_in_front(depth, from, span, 0.86);
	// Go to where the ray is as deep as the thing found, and then again from what is there.
	float nearer = depth_at(from.xy + span.xy * (1.0 - depth / from.z));
	nearer = nearer < from.z ? nearer : depth;
	vec2 uv = from.xy + span.xy * (1.0 - max(nearer, depth * 0.6) / from.z);
	vec2 border = min(uv, 1.0 - uv);
	float sure = smoothstep(0.0, 0.05, min(border.x + 0.04, border.y)) * float(depth > 0.0);
	return vec4(texelFetch(screen, pixel_at(uv), 0).rgb, sure);
}

void fragment() {
	float eye_distance = length(VERTEX);
	float pixel_nodes = sqrt(length(dFdx(world_position)) * length(dFdy(world_position)));
	vec2 slope = wave_slope(world_position.xz, pixel_nodes);
	vec2 stirred = vec2(0.0);
	if (near_eye && squall_splashing) {
		float fade = 1.0 - smoothstep(0.5, 1.0, eye_distance / detail_distance);
		stirred += water_rings(world_position.xz, pixel_nodes) * (0.3 * fade * exposure_to_rain(world_position, vertex_light.y));
	}
	float foam = 0.0;
	if (squall_rippling) {
		vec2 ripple = ripple_slope(world_position);
		stirred += 0.8 * ripple;
		foam = froth(world_position.xz, length(ripple), pixel_nodes);
	}
	slope = (slope + stirred) * face_normal.y;
	vec3 normal = normalize(face_normal - vec3(slope.x, 0.0, slope.y)) * (FRONT_FACING ? 1.0 : -1.0);
	NORMAL = mat3(VIEW_MATRIX) * normal;

	// In reversed depth, distance is nearly proportional to one over the value.
	float through = max(eye_distance * (FRAGCOORD.z / max(depth_at(SCREEN_UV), 1e-6) - 1.0), 0.0);
	vec2 bend = (mat3(VIEW_MATRIX) * vec3(slope.x, 0.0, slope.y)).xy * vec2(1.0, -1.0);
	vec2 bent_uv = SCREEN_UV + clamp(bend * (refraction * min(through, 1.5) * 4.0 / eye_distance), -0.03, 0.03);
	// What stands in front of the water is not seen through it. A bank's top is as deep as the water, so this is a ramp.
	float behind = eye_distance * (FRAGCOORD.z / max(depth_at(bent_uv), 1e-6) - 1.0);
	vec3 bed = texelFetch(screen, pixel_at(mix(SCREEN_UV, bent_uv, clamp(behind * 8.0, 0.0, 1.0))), 0).rgb;
	vec3 clear = FRONT_FACING ? exp(-absorption * through) : vec3(0.8);

	float slant = 1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0);
	float enters = 0.98 - 0.98 * slant * slant * slant * slant * slant;
	// Seen from above, water reflects too little to show a ripple, so a ripple's faces are also lit as a slope is.
	// That light comes from across the view, which is the way that a wake's arms usually slope.
	enters *= max(1.0 - dot(stirred, 2.6 * INV_VIEW_MATRIX[0].xz + INV_VIEW_MATRIX[2].xz), 0.3) * (1.0 - foam);
	ALBEDO = murk * (1.0 - clear) * min(enters, 2.0) + 0.8 * foam;
	EMISSION = bed * clear * enters + ALBEDO * spread_lamp_light(vertex_light.x);
	if (squall_flashing) {
		EMISSION += ALBEDO * flash_light(world_position, normal, vertex_light.y);
	}
	AO = sky_share(vertex_light.y);
	ROUGHNESS = 0.09;
	SPECULAR = 0.25;

	vec4 toward = PROJECTION_MATRIX * vec4(reflect(-VIEW, NORMAL), 0.0);
	RADIANCE = reflection(vec3(SCREEN_UV, FRAGCOORD.z), toward.xy / max(toward.w, 0.05) * 0.5 + 0.5);
	RADIANCE.a *= smoothstep(0.05, 0.3, toward.w);
}

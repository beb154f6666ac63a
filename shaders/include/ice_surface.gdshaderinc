// Ice that light passes into. Define SOLID first for ice that nothing is seen through.
#include "cover.gdshaderinc"
#include "flash.gdshaderinc"
#include "highlight.gdshaderinc"
#include "ice_interior.gdshaderinc"
#include "probe.gdshaderinc"
#include "snow_cover.gdshaderinc"
#include "water_optics.gdshaderinc"
#ifndef SOLID
#include "screen.gdshaderinc"

// The top and the bottom of the water in each column of the world, from this corner.
uniform sampler2D water_columns : filter_nearest, repeat_disable;
uniform vec3 water_columns_corner;
#endif

uniform bool near_eye = true;
uniform bool faces_up = true;
uniform float detail_distance = 22.0;
uniform float ice_thickest = 5.0; // The nodes that a CUSTOM0.w of 1 stands for.

global uniform vec3 squall_origin;

varying vec3 world_position;
varying vec4 vertex_light; // Lamp light, sky light, occlusion, and the ice's thickness behind the face.
varying flat vec3 face_normal;
varying flat vec4 shift_and_snow; // From the frame's space to the volumes', and how much snow has settled.

void vertex() {
	world_position = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vertex_light = CUSTOM0 * vec4(1.0, 1.0, 1.0, ice_thickest);
	face_normal = NORMAL;
	shift_and_snow = vec4(squall_origin - ICE_PERIOD * round(squall_origin / ICE_PERIOD), squall_snow_cover * weather_taken(UV2.x).y);
}

#ifndef SOLID
// How much water a ray crosses in the `nodes` from `from` to what it meets. Ice is drawn before the water is.
float water_beyond(vec3 from, vec3 ray, float nodes) {
	if (squall_under_water) {
		return clamp((squall_water_level - from.y) / max(ray.y, 1e-3), 0.0, nodes);
	}
	vec3 met = from + ray * min(nodes, 500.0) - water_columns_corner;
	// A little short of a bank is the water that lies against it.
	ivec2 column = clamp(ivec2(met.xz - ray.xz * (0.2 + 0.03 * min(nodes, 500.0))), ivec2(0), textureSize(water_columns, 0) - 1);
	vec2 water = texelFetch(water_columns, column, 0).xy;
	// What lies far under a lake's bed is a cave, and what lies further than any world is the sky.
	return clamp((water.x - met.y) / max(-ray.y, 1e-3), 0.0, nodes) * smoothstep(-3.0, -2.0, met.y - water.y) * step(nodes, 500.0) * step(0.5, water.x);
}
#endif

void fragment() {
	float eye_distance = length(VERTEX);
	vec3 ray = mat3(INV_VIEW_MATRIX) * -VIEW;
	float pixel_nodes = sqrt(length(dFdx(world_position)) * length(dFdy(world_position)));
	vec3 at = world_position + shift_and_snow.xyz;
	vec4 cloud = ice_cloud(at);
	vec2 offset = fracture_offset(at);
	// The cloud pushes the grain about, or it would repeat every node or two.
	vec4 grain = ice_cloud(at.zxy * 7.25 + cloud.gba * 4.0);

	// Each side of a fracture has set at its own slight angle.
	float line_width = 0.008 + pixel_nodes;
	vec2 facet = clamp(offset / line_width, -1.0, 1.0) * fracture_strength(cloud);
	float fine = 1.0 - smoothstep(0.02, 0.1, pixel_nodes);
	float frost = smoothstep(0.15, 0.8, cloud.r - 0.6 * cloud.a + 0.5 * grain.r * fine);
	vec3 tilt = vec3(facet.x, facet.x * facet.y, facet.y) * 0.022 + cloud.abg * 0.04 + grain.gba * (fine * (0.015 + 0.1 * frost));
	tilt -= face_normal * dot(tilt, face_normal);
	vec3 normal = normalize(face_normal + tilt);

	vec3 inward = refract(ray, face_normal, 1.0 / 1.31);
	float slant = 1.0 / max(-dot(inward, face_normal), 0.5);
	float path = vertex_light.w * slant;
	float layer = min(vertex_light.w, ICE_LAYER) * slant;
	Interior inside = plain_ice(Interior(vec3(0.0), 1.0), 0.0, layer, cloud_density(cloud) + 0.1);
	if (near_eye) {
		Interior marched = march_ice(at, inward, layer, offset, cloud, pixel_nodes);
		float far = smoothstep(0.65, 1.0, eye_distance / detail_distance);
		inside = Interior(mix(marched.scattered, inside.scattered, far), mix(marched.clear, inside.clear, far));
	}
	inside = plain_ice(inside, layer, path - layer, MEAN_DENSITY * ice_cloudiness);
	vec3 passes = exp(-ice_absorption * path) * inside.clear;
	PROBE(ice_depth, -log(max(passes.g, 1e-9)));

	vec2 lines = (1.0 - smoothstep(0.0, 1.0, abs(offset) / line_width)) * fracture_strength(cloud) * sqrt(0.008 / line_width);
	// Hairlines run between the fractures, and go no deeper than the skin.
	vec2 hairs = (1.0 - smoothstep(0.0, 1.0, abs(fracture_offset(at.yzx * 2.0)) / (0.004 + 1.6 * pixel_nodes))) * smoothstep(vec2(-0.2), vec2(0.3), -cloud.bg);
	float white = min(max(max(lines.x, lines.y), 0.3 * fine * max(hairs.x, hairs.y)) + 0.22 * frost * (0.8 + grain.a * fine), 1.0);
	ROUGHNESS = mix(0.08, 0.4, frost);
	if (faces_up && squall_snowy) {
		float open = exposure_to_rain(world_position, vertex_light.y);
		float snow = settled_snow(world_position.xz, shift_and_snow.w * open, 0.5 - 0.5 * cloud.r, pixel_nodes).x;
		white = mix(white, 1.0, snow);
		ROUGHNESS = mix(ROUGHNESS, SNOW_ROUGHNESS, snow);
	}
	NORMAL = mat3(VIEW_MATRIX) * normal;
	float grazing = 1.0 - clamp(dot(NORMAL, VIEW), 0.0, 1.0);
	float enters = (1.0 - white) * (1.0 - 0.7 * grazing * grazing * grazing * grazing * grazing);
	passes *= enters;
	ALBEDO = SNOW_ALBEDO * white + vec3(0.56, 0.75, 0.88) * inside.scattered * enters;

#ifdef SOLID
	ALBEDO += vec3(0.2, 0.36, 0.5) * passes;
#else
	vec2 here = vec2(eye_distance, FRAGCOORD.z);
	vec2 bend = (mat3(VIEW_MATRIX) * (tilt * 1.5 + (inward - ray) * 0.15)).xy * vec2(1.0, -1.0);
	float behind = max(nodes_behind(SCREEN_UV, here), 0.0);
	vec2 uv = bent_uv(SCREEN_UV, bend * (min(behind, 1.5) / max(eye_distance, 1.0)), here);
	// The screen is not refracted as the march is, so here the ray leaves the ice in a straight line.
	float in_ice = vertex_light.w / max(-dot(ray, face_normal), 0.2);
	float wet = water_beyond(world_position + ray * in_ice, ray, max(behind - in_ice, 0.0));
	vec3 clear = exp(-squall_water_absorption * wet);
	ALBEDO += squall_water_tint * (1.0 - clear) * passes;
	// What lies under ice was lit through it too.
	EMISSION = colour_at(uv) * clear * passes * exp(-(1.5 * ice_absorption + 0.1) * max(face_normal.y, 0.0) * vertex_light.w);
#endif
	EMISSION += ALBEDO * spread_lamp_light(vertex_light.x);
	if (squall_flashing) {
		EMISSION += ALBEDO * flash_light(world_position, normal, vertex_light.y);
	}
	AO = sky_share(vertex_light.y) * mix(vertex_light.z, 1.0, 0.5) * (0.82 + dot(face_normal, vec3(0.05, 0.18 * face_normal.y, 0.1)));
	// Ice under water has nearly the water's own index, and hardly reflects.
	SPECULAR = squall_under_water ? 0.0 : 0.35;
}

// Light is scattered inside the ice, so a face that is turned away from it glows too.
void light() {
	vec3 arriving = LIGHT_COLOR * (ATTENUATION * light_reaches(LIGHT_IS_DIRECTIONAL, vertex_light.xy) / PI);
	float facing = dot(NORMAL, LIGHT);
	DIFFUSE_LIGHT += arriving * (0.85 * max(facing, 0.0) + vec3(0.08, 0.17, 0.25) * (1.0 + max(-facing, 0.0)));
	SPECULAR_LIGHT += arriving * (max(facing, 0.0) * highlight(NORMAL, VIEW, LIGHT, ROUGHNESS + 0.06));
}

// Reading the world's tiles, and the light that the mesher put in its vertices.

// The albedo is sRGB but has no source_color: decoding once, after the filter, is cheaper than for each texel.
uniform sampler2DArray tile_albedo : filter_linear_mipmap;
uniform sampler2DArray tile_normal : filter_linear_mipmap;
uniform sampler2DArray tile_specular : filter_linear_mipmap;
uniform float tile_side = 16.0;
uniform sampler2D tile_weather : filter_nearest;

global uniform vec3 squall_lamp_light;

vec3 srgb_to_linear(vec3 encoded) {
	return encoded * (encoded * (encoded * 0.3053 + 0.6822) + 0.0125);
}

// 1 in x when a tile gets wet, and in y when snow lies on it.
vec2 weather_taken(float layer) {
	return texelFetch(tile_weather, ivec2(min(int(layer), textureSize(tile_weather, 0).x - 1), 0), 0).xy;
}

// How many texels a pixel spans along u and v, and the mip level for that. With no anisotropic filter, the
// level leans toward the narrow side of a slanted pixel, or the ground would blur a few nodes out.
vec3 tile_footprint(vec2 uv) {
	vec2 right = dFdx(uv) * tile_side;
	vec2 down = dFdy(uv) * tile_side;
	vec2 spans = vec2(dot(right, right), dot(down, down));
	float widest = max(spans.x, spans.y);
	float level = 0.5 * log2(max(max(min(spans.x, spans.y), 0.3 * widest), 1.0));
	return vec3(clamp(abs(right) + abs(down), 0.001, 1.0), level);
}

// Moves `uv` so that a linear filter shows square texels, with edges `span` texels wide.
vec2 crisp(vec2 uv, vec2 span) {
	vec2 seam = floor(uv * tile_side + 0.5);
	return (seam + clamp((uv * tile_side - seam) / span, -0.5, 0.5)) / tile_side;
}

// The share of the sky's light at a Luanti light level from 0 to 1. Caves keep a trace, so that they can be made out.
float sky_share(float level) {
	return 0.012 + 0.988 * level * level * (0.35 + 0.65 * level);
}

vec3 spread_lamp_light(float level) {
	return squall_lamp_light * (level * level * level * level * 0.55);
}

// The frame as it was drawn before this material.

uniform sampler2D screen : hint_screen_texture, filter_nearest, repeat_disable;
uniform sampler2D screen_depth : hint_depth_texture, filter_nearest, repeat_disable;

ivec2 screen_pixel(vec2 uv) {
	return ivec2(clamp(uv, 0.0, 0.9999) * vec2(textureSize(screen_depth, 0)));
}

vec3 colour_at(vec2 uv) {
	return texelFetch(screen, screen_pixel(uv), 0).rgb;
}

float depth_at(vec2 uv) {
	return texelFetch(screen_depth, screen_pixel(uv), 0).r;
}

// How far what the screen shows at `uv` lies behind a fragment. `here` is that fragment's distance from the eye, and
// its depth. In reversed depth, distance is nearly proportional to one over the value.
float nodes_behind(vec2 uv, vec2 here) {
	return here.x * (here.y / max(depth_at(uv), 1e-9) - 1.0);
}

// Where to look for what is seen through a fragment that bends the view by `bend`. What stands in front of it is not
// seen through it. A bank's top is as deep as the water beside it, so that test is a ramp.
vec2 bent_uv(vec2 uv, vec2 bend, vec2 here) {
	vec2 offset = clamp(bend, -0.03, 0.03);
	return uv + offset * clamp(nodes_behind(uv + offset, here) * 8.0, 0.0, 1.0);
}

// What lies behind a 2D material that reads the screen: an image, or else a sunset over chequered ground.
shader_type canvas_item;

uniform bool backdrop_is_drawn = false;

void fragment() {
    if (backdrop_is_drawn) {
        float pixel = SCREEN_PIXEL_SIZE.y;
        vec2 at = vec2((UV.x - 0.5) * pixel / SCREEN_PIXEL_SIZE.x, UV.y);
        vec3 sky = mix(vec3(0.16, 0.3, 0.62), vec3(0.98, 0.66, 0.4), smoothstep(0.0, 0.62, at.y));
        sky = mix(vec3(1.0, 0.96, 0.78), sky, smoothstep(-pixel, pixel, distance(at, vec2(0.3, 0.3)) - 0.1));
        vec2 sides = clamp(sin(at * 10.0 * PI) / (10.0 * PI * pixel), -1.0, 1.0);
        vec3 ground = vec3(0.2, 0.42, 0.22) * (1.0 + 0.3 * sides.x * sides.y);
        COLOR = vec4(mix(sky, ground, smoothstep(-pixel, pixel, at.y - 0.6 - 0.06 * sin(5.0 * at.x))), 1.0);
    }
}

// One axis of the Gaussian that Godot makes a 2D screen texture's mipmaps with.
shader_type canvas_item;
render_mode blend_disabled;

uniform sampler2D source : hint_screen_texture, filter_linear_mipmap;
uniform float level;
uniform vec2 axis;

vec4 either_side(vec2 uv, vec2 away) {
    return textureLod(source, uv - away, level) + textureLod(source, uv + away, level);
}

void fragment() {
    vec2 pixel = axis * SCREEN_PIXEL_SIZE;
    COLOR = 0.214607 * textureLod(source, SCREEN_UV, level) + 0.189879 * either_side(SCREEN_UV, pixel) +
            0.131514 * either_side(SCREEN_UV, 2.0 * pixel) + 0.071303 * either_side(SCREEN_UV, 3.0 * pixel);
}

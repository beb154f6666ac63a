// What a canvas_item material can sample and call. A material scene has no 2D lights and no occluders.

layout(binding = 120) uniform sampler2D TEXTURE;
layout(binding = 121) uniform sampler2D NORMAL_TEXTURE;
layout(binding = 122) uniform sampler2D SPECULAR_SHININESS_TEXTURE;

layout(binding = 7, std140) uniform Item {
    vec4 modulate;
    vec2 texture_pixel_size;
} item;

float texture_sdf(vec2 at) {
    return 16384.0;
}

vec2 texture_sdf_normal(vec2 at) {
    return vec2(0.0);
}

vec2 screen_uv_to_sdf(vec2 uv) {
    return uv * frame.viewport_size;
}

vec2 sdf_to_screen_uv(vec2 at) {
    return at / frame.viewport_size;
}

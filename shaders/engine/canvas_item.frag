// Runs a canvas_item material's fragment(). Its colours stay sRGB-encoded.

layout(location = 0) in vec4 uv_and_vertex_varying;
layout(location = 1) in vec4 colour_varying;
#ifdef CHANNEL_probe
layout(location = 7) in vec4 probe_varying;
#endif

layout(location = 0) out vec4 result;

void main() {
    TIME = frame.time;
    UV = uv_and_vertex_varying.xy;
    VERTEX = SHADOW_VERTEX = uv_and_vertex_varying.zw;
    LIGHT_VERTEX = vec3(VERTEX, 0.0);
    FRAGCOORD = gl_FragCoord;
    SCREEN_PIXEL_SIZE = 1.0 / frame.viewport_size;
    SCREEN_UV = gl_FragCoord.xy * SCREEN_PIXEL_SIZE;
    TEXTURE_PIXEL_SIZE = item.texture_pixel_size;
    REGION_RECT = vec4(0.0, 0.0, 1.0, 1.0);
    POINT_COORD = vec2(0.0);
    NORMAL = NORMAL_MAP = vec3(0.0, 0.0, 1.0);
    NORMAL_MAP_DEPTH = 1.0;
    SPECULAR_SHININESS = vec4(1.0);
    AT_LIGHT_PASS = false;
    COLOR = colour_varying;
#ifdef TEXTURED
    COLOR *= texture(TEXTURE, UV);
#endif
#ifdef CHANNEL_probe
    probe_value = probe_varying;
#endif
#ifdef HAS_fragment
    m_fragment();
#endif

#if defined(UNROUNDED)
    result = COLOR;
#elif defined(PASS_COLOUR)
#ifdef MODE_light_only
    COLOR.a = 0.0;
#endif
    // As an 8-bit target would take it, except that a NaN or an infinity is kept to be found.
    result = mix(roundEven(clamp(COLOR, 0.0, 1.0) * 255.0) / 255.0, COLOR, not(lessThan(abs(COLOR), vec4(3e38))));
#elif defined(CHANNEL_albedo)
    result = vec4(COLOR.rgb, 1.0);
#elif defined(CHANNEL_alpha)
    result = vec4(COLOR.aaa, 1.0);
#elif defined(CHANNEL_normal)
    result = vec4(NORMAL, 1.0);
#elif defined(CHANNEL_probe)
    result = probe_value;
#else
    result = vec4(0.0);
#endif
}

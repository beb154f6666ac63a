// Runs a canvas_item material's vertex() on a rectangle, in pixels from the top left.

layout(location = 3) in vec2 uv_attribute;

layout(location = 0) out vec4 uv_and_vertex_varying;
layout(location = 1) out vec4 colour_varying;
#ifdef CHANNEL_probe
layout(location = 7) out vec4 probe_varying;
#endif

void main() {
    TIME = frame.time;
    UV = uv_attribute;
    VERTEX = UV * vec2(frame.model_matrix[0][0], frame.model_matrix[1][1]);
    COLOR = item.modulate;
    TEXTURE_PIXEL_SIZE = item.texture_pixel_size;
    MODEL_MATRIX = CANVAS_MATRIX = SCREEN_MATRIX = mat4(1.0);
    MODEL_MATRIX[3] = frame.model_matrix[3];
    SCREEN_MATRIX[0][0] = 2.0 / frame.viewport_size.x;
    SCREEN_MATRIX[1][1] = 2.0 / frame.viewport_size.y;
    SCREEN_MATRIX[3].xy = vec2(-1.0);
    INSTANCE_CUSTOM = CUSTOM0 = CUSTOM1 = vec4(0.0);
    INSTANCE_ID = 0;
    VERTEX_ID = gl_VertexIndex;
    POINT_SIZE = 1.0;
    AT_LIGHT_PASS = false;
#ifdef MODE_world_vertex_coords
    VERTEX += MODEL_MATRIX[3].xy;
#endif
#ifdef HAS_vertex
    m_vertex();
#endif
#if !defined(MODE_world_vertex_coords) && !defined(MODE_skip_vertex_transform)
    VERTEX += MODEL_MATRIX[3].xy;
#endif
    gl_Position = SCREEN_MATRIX * vec4(VERTEX, 0.0, 1.0);
    uv_and_vertex_varying = vec4(UV, VERTEX);
    colour_varying = COLOR;
#ifdef CHANNEL_probe
    probe_varying = probe_value;
#endif
}

// Runs a spatial material's vertex(), in the spaces and the order that Godot does.

// The mesh is one quad over and over, and each stands for an instance.
layout(constant_id = 2) const bool repeats_quad = false;

layout(location = 0) in vec3 position_attribute;
layout(location = 1) in vec4 normal_attribute;
layout(location = 2) in vec4 tangent_attribute;
layout(location = 3) in vec2 uv_attribute;
layout(location = 4) in vec2 uv2_attribute;
layout(location = 5) in vec4 colour_attribute;
layout(location = 6) in vec4 custom0_attribute;
#ifdef FULL_VERTICES
layout(location = 7) in vec4 custom1_attribute;
layout(location = 8) in vec4 custom2_attribute;
layout(location = 9) in vec4 custom3_attribute;
#endif

// A software driver pays for each value that it interpolates, so only those that are read are passed on.
layout(location = 0) out vec3 vertex_varying;
layout(location = 1) out vec3 normal_varying;
#if defined(NEEDS_TANGENTS)
layout(location = 2) out vec3 tangent_varying;
layout(location = 3) out vec3 binormal_varying;
#endif
#ifdef USES_IN_PIXEL_UV
layout(location = 4) out vec2 uv_varying;
#endif
#ifdef USES_IN_PIXEL_UV2
layout(location = 5) out vec2 uv2_varying;
#endif
#ifdef USES_IN_PIXEL_COLOR
layout(location = 6) out vec4 colour_varying;
#endif
#ifdef CHANNEL_probe
layout(location = 7) out vec4 probe_varying;
#endif

#ifdef PASS_CAPTURE
layout(binding = 4, std430) writeonly buffer Capture {
    vec4 captured[];
};
#endif

#ifdef PASS_COLOUR
// A triangle with a NaN for a corner is dropped, so no pixel would show it. This holds where one would have been.
layout(binding = 124, std430) buffer Lost {
    uint lost_pixel;
};
#endif

// The colour pass tests for equality with the depth that the depth pass wrote.
invariant gl_Position;

void transform(mat4 points, mat3 directions) {
    VERTEX = (points * vec4(VERTEX, 1.0)).xyz;
    NORMAL = directions * NORMAL;
    TANGENT = directions * TANGENT;
    BINORMAL = directions * BINORMAL;
}

void main() {
    SET_SHARED_SPATIAL_BUILTINS;
    MAIN_CAM_INV_VIEW_MATRIX = frame.main_inv_view_matrix;
    MODELVIEW_MATRIX = PLACED(frame.modelview_matrix);
    MODELVIEW_NORMAL_MATRIX = mat3(VIEW_MATRIX) * MODEL_NORMAL_MATRIX;
    INSTANCE_ID = repeats_quad ? gl_VertexIndex >> 2 : gl_InstanceIndex;
    VERTEX_ID = repeats_quad ? gl_VertexIndex & 3 : gl_VertexIndex;
    VERTEX = position_attribute;
    NORMAL = normal_attribute.xyz;
    TANGENT = tangent_attribute.xyz;
    BINORMAL = cross(NORMAL, TANGENT) * tangent_attribute.w;
    UV = uv_attribute;
    UV2 = uv2_attribute;
    COLOR = colour_attribute;
    CUSTOM0 = custom0_attribute;
    CUSTOM1 = CUSTOM2 = CUSTOM3 = INSTANCE_CUSTOM = BONE_WEIGHTS = vec4(0.0);
    BONE_INDICES = uvec4(0u);
    ROUGHNESS = POINT_SIZE = Z_CLIP_SCALE = 1.0;
#ifdef FULL_VERTICES
    CUSTOM1 = custom1_attribute;
    CUSTOM2 = custom2_attribute;
    CUSTOM3 = custom3_attribute;
#endif
#ifdef INSTANCED
    instance_varying = gl_InstanceIndex;
    COLOR *= THIS_INSTANCE.colour;
    INSTANCE_CUSTOM = THIS_INSTANCE.custom;
#endif

#if defined(MODE_world_vertex_coords) && !defined(MODE_skip_vertex_transform)
    transform(MODEL_MATRIX, MODEL_NORMAL_MATRIX);
#endif
#ifdef HAS_vertex
    m_vertex();
#endif
#if defined(MODE_skip_vertex_transform)
#elif defined(MODE_world_vertex_coords)
    transform(VIEW_MATRIX, mat3(VIEW_MATRIX));
#else
    transform(MODELVIEW_MATRIX, MODELVIEW_NORMAL_MATRIX);
#endif

#ifdef USES_POSITION
    gl_Position = POSITION;
#else
    gl_Position = PROJECTION_MATRIX * vec4(VERTEX, 1.0);
#endif
#if defined(PASS_COLOUR) && defined(HAS_vertex)
    if (!all(lessThan(abs(gl_Position), vec4(3e38)))) {
        vec4 unmoved = frame.projection_matrix * PLACED(frame.modelview_matrix) * vec4(position_attribute, 1.0);
        uvec2 pixel = uvec2(clamp(unmoved.xy / max(unmoved.w, 1e-6) * 0.5 + 0.5, 0.0, 1.0) * frame.viewport_size);
        atomicMax(lost_pixel, 0x80000000u | pixel.y << 16u | pixel.x);
    }
#endif
#ifdef USES_Z_CLIP_SCALE
    gl_Position.z = IN_SHADOW_PASS ? gl_Position.z : mix(gl_Position.w, gl_Position.z, Z_CLIP_SCALE);
#endif
#if defined(USES_POINT_SIZE) || defined(USES_POINT_COORD)
    gl_PointSize = POINT_SIZE;
#endif
#if defined(FULL_VERTICES) || defined(LIGHTS_HERE)
    NORMAL = normalize(NORMAL);
    TANGENT = normalize(TANGENT);
    BINORMAL = normalize(BINORMAL);
#endif
#ifdef LIGHTS_HERE
    diffuse_varying = specular_varying = vec3(0.0);
    add_lights(NORMAL);
#endif
    vertex_varying = VERTEX;
    normal_varying = NORMAL;
#if defined(NEEDS_TANGENTS)
    tangent_varying = TANGENT;
    binormal_varying = BINORMAL;
#endif
#ifdef USES_IN_PIXEL_UV
    uv_varying = UV;
#endif
#ifdef USES_IN_PIXEL_UV2
    uv2_varying = UV2;
#endif
#ifdef USES_IN_PIXEL_COLOR
    colour_varying = COLOR;
#endif
#ifdef CHANNEL_probe
    probe_varying = probe_value;
#endif
#if defined(PASS_CAPTURE) && defined(USES_POSITION)
    vec4 unprojected = frame.inv_projection_matrix * POSITION;
    captured[gl_VertexIndex] = unprojected.w != 0.0 ? unprojected / unprojected.w : vec4(0.0);
#elif defined(PASS_CAPTURE)
    captured[gl_VertexIndex] = vec4(VERTEX, 1.0);
#endif
}

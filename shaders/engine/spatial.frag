// Runs a spatial material's fragment(), and writes its lit colour or one of its channels.

// A depth pass has already dropped the pixels that the material would.
layout(constant_id = 3) const bool over_depth = false;

layout(location = 0) in vec3 vertex_varying;
layout(location = 1) in vec3 normal_varying;
#if defined(USES_IN_PIXEL_TANGENT) || defined(USES_IN_PIXEL_BINORMAL) || defined(USES_NORMAL_MAP)
layout(location = 2) in vec3 tangent_varying;
layout(location = 3) in vec3 binormal_varying;
#endif
#ifdef USES_IN_PIXEL_UV
layout(location = 4) in vec2 uv_varying;
#endif
#ifdef USES_IN_PIXEL_UV2
layout(location = 5) in vec2 uv2_varying;
#endif
#ifdef USES_IN_PIXEL_COLOR
layout(location = 6) in vec4 colour_varying;
#endif
#ifdef CHANNEL_probe
layout(location = 7) in vec4 probe_varying;
#endif

#ifndef PASS_DEPTH
layout(location = 0) out vec4 result;
#endif

void set_builtins() {
    SET_SHARED_SPATIAL_BUILTINS;
    FRAGCOORD = gl_FragCoord;
    SCREEN_UV = gl_FragCoord.xy / frame.viewport_size;
    FRONT_FACING = gl_FrontFacing;
    VERTEX = vertex_varying;
    VIEW = -normalize(vertex_varying);
    NORMAL = normal_varying;
#if defined(MODE_cull_disabled) || defined(MODE_cull_front)
    NORMAL = gl_FrontFacing ? NORMAL : -NORMAL;
#endif
#if defined(USES_IN_PIXEL_TANGENT) || defined(USES_IN_PIXEL_BINORMAL) || defined(USES_NORMAL_MAP)
    TANGENT = tangent_varying;
    BINORMAL = binormal_varying;
#endif
#ifdef USES_IN_PIXEL_UV
    UV = uv_varying;
#endif
#ifdef USES_IN_PIXEL_UV2
    UV2 = uv2_varying;
#endif
#ifdef USES_IN_PIXEL_COLOR
    COLOR = colour_varying;
#endif
#ifdef CHANNEL_probe
    probe_value = probe_varying;
#endif
    ALBEDO = vec3(1.0);
    ALPHA = ROUGHNESS = AO = NORMAL_MAP_DEPTH = 1.0;
    METALLIC = AO_LIGHT_AFFECT = ALPHA_SCISSOR_THRESHOLD = 0.0;
    SPECULAR = 0.5;
    EMISSION = BACKLIGHT = vec3(0.0);
    NORMAL_MAP = vec3(0.5);
    FOG = RADIANCE = IRRADIANCE = vec4(0.0);
}

void main() {
    set_builtins();
    vec3 face_normal = NORMAL;
#ifdef HAS_fragment
    m_fragment();
#endif
#ifdef USES_ALPHA_SCISSOR_THRESHOLD
    if (!over_depth && ALPHA < ALPHA_SCISSOR_THRESHOLD) {
        discard;
    }
    ALPHA = 1.0;
#endif
#ifdef USES_NORMAL_MAP
    vec2 tilt = NORMAL_MAP.xy * 2.0 - 1.0;
    vec3 mapped = TANGENT * tilt.x + BINORMAL * tilt.y + NORMAL * sqrt(max(1.0 - dot(tilt, tilt), 0.0));
    NORMAL = mix(NORMAL, mapped, NORMAL_MAP_DEPTH);
#endif
    NORMAL = normalize(NORMAL);

#if defined(PASS_COLOUR)
#ifdef MODE_unshaded
    vec3 colour = ALBEDO;
#else
    vec3 colour = lit_colour(face_normal);
#endif
    result = vec4(fogged(colour), ALPHA);
#elif defined(CHANNEL_albedo)
    result = vec4(ALBEDO, 1.0);
#elif defined(CHANNEL_normal)
    result = vec4(mat3(frame.inv_view_matrix) * NORMAL, 1.0);
#elif defined(CHANNEL_roughness)
    result = vec4(vec3(ROUGHNESS), 1.0);
#elif defined(CHANNEL_emission)
    result = vec4(EMISSION, 1.0);
#elif defined(CHANNEL_alpha)
    result = vec4(vec3(ALPHA), 1.0);
#elif defined(CHANNEL_depth)
    result = vec4(vec3(-VERTEX.z), 1.0);
#elif defined(CHANNEL_probe)
    result = probe_value;
#endif
}

// Runs a spatial material's fragment(), and writes its lit colour or one of its channels.

// A depth pass has already dropped the pixels that the material would.
layout(constant_id = 3) const bool over_depth = false;

layout(location = 0) in vec3 vertex_varying;
layout(location = 1) in vec3 normal_varying;
#if defined(NEEDS_TANGENTS)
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
#if defined(NEEDS_TANGENTS)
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
#ifdef USES_POINT_COORD
    POINT_COORD = gl_PointCoord;
#endif
    LIGHT_VERTEX = VERTEX;
    DEPTH = gl_FragCoord.z;
    ALBEDO = vec3(1.0);
    ALPHA = ROUGHNESS = AO = NORMAL_MAP_DEPTH = ALPHA_SCISSOR_THRESHOLD = ALPHA_HASH_SCALE = PREMUL_ALPHA_FACTOR = 1.0;
    METALLIC = AO_LIGHT_AFFECT = RIM = RIM_TINT = CLEARCOAT = CLEARCOAT_ROUGHNESS = ANISOTROPY = 0.0;
    SSS_STRENGTH = SSS_TRANSMITTANCE_DEPTH = SSS_TRANSMITTANCE_BOOST = ALPHA_ANTIALIASING_EDGE = 0.0;
    SPECULAR = 0.5;
    ANISOTROPY_FLOW = vec2(1.0, 0.0);
    ALPHA_TEXTURE_COORDINATE = vec2(0.0);
    EMISSION = BACKLIGHT = vec3(0.0);
    NORMAL_MAP = BENT_NORMAL_MAP = vec3(0.5);
    RADIANCE = IRRADIANCE = vec4(0.0);
    FOG = SSS_TRANSMITTANCE_COLOR = vec4(0.0, 0.0, 0.0, 1.0);
}

#ifdef USES_ALPHA_HASH_SCALE
// An even chance for each cell of the model, with cells about ALPHA_HASH_SCALE pixels wide.
float hashed_threshold() {
    vec3 at = (inverse(VIEW_MATRIX * MODEL_MATRIX) * vec4(VERTEX, 1.0)).xyz;
    float cell = exp2(round(log2(max(ALPHA_HASH_SCALE * max(length(dFdx(at)), length(dFdy(at))), 1e-9))));
    // Cells are offset, or a face on a cell's wall would be left to rounding.
    uvec3 key = uvec3(ivec3(floor(at / cell + 0.37))) * uvec3(0x9E3779B1u, 0x85EBCA77u, 0xC2B2AE3Du);
    uint mixed = key.x ^ key.y ^ key.z;
    mixed = (mixed ^ (mixed >> 15u)) * 0x2C1B3C6Du;
    return (float((mixed ^ (mixed >> 13u)) * 0x297A2D39u >> 16u) + 1.0) / 65536.0;
}
#endif

void cut_holes() {
#ifdef USES_ALPHA_SCISSOR_THRESHOLD
    if (!over_depth && ALPHA < ALPHA_SCISSOR_THRESHOLD) {
        discard;
    }
#endif
#ifdef USES_ALPHA_HASH_SCALE
    if (ALPHA < hashed_threshold()) {
        discard;
    }
#endif
#if defined(USES_ALPHA_SCISSOR_THRESHOLD) || defined(USES_ALPHA_HASH_SCALE)
    ALPHA = 1.0;
#elif defined(MODE_depth_prepass_alpha) && defined(PASS_DEPTH)
    if (ALPHA < 0.99) {
        discard;
    }
#endif
}

#if defined(PASS_COLOUR) && !defined(MODE_unshaded)
vec3 lit_colour(vec3 face_normal) {
#ifdef USES_ANISOTROPY
    mat3 surface = mat3(normalize(TANGENT), normalize(BINORMAL), NORMAL);
    vec2 flow = ANISOTROPY > 0.01 ? ANISOTROPY_FLOW : vec2(1.0, 0.0);
    TANGENT = normalize(surface * vec3(flow, 0.0));
    BINORMAL = normalize(surface * vec3(-flow.y, flow.x, 0.0));
#endif
    prepare_surface();
#ifdef LIGHTS_HERE
    DIFFUSE_LIGHT = SPECULAR_LIGHT = vec3(0.0);
    add_lights(face_normal);
#else
    DIFFUSE_LIGHT = diffuse_varying;
    SPECULAR_LIGHT = specular_varying * head_on_reflectance();
#endif
    float direct = mix(1.0, AO, AO_LIGHT_AFFECT);
    vec3 diffuse = DIFFUSE_LIGHT * direct;
    vec3 specular = SPECULAR_LIGHT * direct;
    vec3 ambient = vec3(0.0);
#ifndef MODE_ambient_light_disabled
    ambient = mix(ambient_light(), IRRADIANCE.rgb, IRRADIANCE.a);
    diffuse += ambient * AO;
#if defined(ON_STAGE) || !defined(MODE_specular_disabled)
    specular += reflected_sky(ambient);
#endif
#endif
#ifdef MODE_shadow_to_opacity
    ALPHA = min(ALPHA, length(ambient * AO * ALBEDO));
#endif
    return diffuse * ALBEDO * (1.0 - METALLIC) + specular + EMISSION;
}
#endif

void main() {
    set_builtins();
    vec3 face_normal = NORMAL;
#ifdef HAS_fragment
    m_fragment();
#endif
#ifdef USES_DEPTH
    gl_FragDepth = DEPTH;
#endif
#ifdef USES_LIGHT_VERTEX
    VERTEX = LIGHT_VERTEX;
    VIEW = -normalize(VERTEX);
#endif
    cut_holes();
#if defined(PASS_COLOUR) && defined(USES_CLEARCOAT)
    coat_normal = normalize(NORMAL);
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
#ifndef MODE_fog_disabled
#ifndef USES_FOG
    FOG = fog_here();
#endif
    colour = mix(colour, FOG.rgb, FOG.a);
#endif
    result = vec4(colour * PREMUL_ALPHA_FACTOR, ALPHA);
#elif defined(PASS_NORMALS)
    result = vec4(NORMAL * 0.5 + 0.5, ROUGHNESS);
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

// Runs a sky material's sky(), for the screen or for the radiance map.

layout(location = 0) out vec4 result;

void main() {
    TIME = frame.time;
    POSITION = frame.inv_view_matrix[3].xyz;
    FRAGCOORD = gl_FragCoord;
    AT_HALF_RES_PASS = AT_QUARTER_RES_PASS = false;
#ifdef PASS_RADIANCE
    AT_CUBEMAP_PASS = true;
    SCREEN_UV = gl_FragCoord.xy / frame.radiance_side;
    EYEDIR = radiance_direction(SCREEN_UV);
#else
    AT_CUBEMAP_PASS = false;
    SCREEN_UV = gl_FragCoord.xy / frame.viewport_size;
    vec2 across = (SCREEN_UV * 2.0 - 1.0) * vec2(frame.inv_projection_matrix[0][0], frame.inv_projection_matrix[1][1]);
    EYEDIR = normalize(mat3(frame.inv_view_matrix) * vec3(across, -1.0));
#endif
    SKY_COORDS = vec2(fract(atan(EYEDIR.x, -EYEDIR.z) / TAU), acos(clamp(EYEDIR.y, -1.0, 1.0)) / PI);
    LIGHT0_ENABLED = has_sun;
    LIGHT0_DIRECTION = mat3(frame.inv_view_matrix) * frame.sun_direction;
    LIGHT0_COLOR = frame.sun_light;
    LIGHT0_ENERGY = 1.0;
    LIGHT1_ENABLED = LIGHT2_ENABLED = LIGHT3_ENABLED = false;
    LIGHT1_DIRECTION = LIGHT2_DIRECTION = LIGHT3_DIRECTION = LIGHT1_COLOR = LIGHT2_COLOR = LIGHT3_COLOR = vec3(0.0);
    LIGHT1_ENERGY = LIGHT2_ENERGY = LIGHT3_ENERGY = LIGHT0_SIZE = LIGHT1_SIZE = LIGHT2_SIZE = LIGHT3_SIZE = 0.0;
    COLOR = vec3(0.0);
    ALPHA = 1.0;
    FOG = vec4(0.0);
#ifdef HAS_sky
    m_sky();
#endif
    result = vec4(mix(COLOR, FOG.rgb, FOG.a), 1.0);
}

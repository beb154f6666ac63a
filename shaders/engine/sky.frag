// Runs a sky material's sky(): for the screen, for one of its smaller passes, or for a map that surfaces reflect.

layout(location = 0) out vec4 result;

#ifdef HAS_SMALL_PASSES
layout(binding = 122) uniform sampler2D half_sky;
layout(binding = 123) uniform sampler2D quarter_sky;
#endif

// Godot finds the two angles by these low-order fits.
vec2 panorama_uv(vec3 ray) {
    vec2 size = abs(ray.xz);
    float slope = min(size.x, size.y) / max(max(size.x, size.y), 1e-20);
    float turn = slope * (1.0 + slope * slope * (0.0872929 * slope * slope - 0.301895));
    turn = size.x > size.y ? PI / 2.0 - turn : turn;
    turn = ray.z > 0.0 ? PI - turn : turn;
    float from_pole = (PI / 2.0 - 0.156583 * abs(ray.y)) * sqrt(max(1.0 - abs(ray.y), 0.0));
    return vec2(ray.x < 0.0 ? TAU - turn : turn, ray.y < 0.0 ? PI - from_pole : from_pole) / vec2(TAU, PI);
}

void set_light(int i, out bool enabled, out vec3 direction, out vec3 colour, out float energy, out float size) {
#ifdef ON_STAGE
    enabled = i < SUN_COUNT;
    vec4 light = stage.light_colours[i];
    direction = stage.light_axes[i].xyz;
#else
    enabled = i == 0 && has_sun;
    vec4 light = vec4(frame.sun_light, 1.0);
    direction = frame.sun_direction;
#endif
    direction = enabled ? mat3(frame.inv_view_matrix) * direction : vec3(0.0);
    colour = enabled ? light.rgb : vec3(0.0);
    energy = enabled ? light.a : 0.0;
    size = 0.0;
}

// For the pass whose pixels are `divisor` times as wide as the screen's.
vec4 run_sky(int divisor) {
    AT_HALF_RES_PASS = divisor == 2;
    AT_QUARTER_RES_PASS = divisor == 4;
    COLOR = vec3(0.0);
    ALPHA = 1.0;
    FOG = vec4(0.0);
#ifdef HAS_sky
    m_sky();
#endif
    return vec4(COLOR, ALPHA);
}

void main() {
    TIME = frame.time;
    POSITION = frame.inv_view_matrix[3].xyz;
    FRAGCOORD = gl_FragCoord;
#ifdef PASS_RADIANCE
    AT_CUBEMAP_PASS = true;
    SCREEN_UV = gl_FragCoord.xy / frame.radiance_side;
#ifdef ON_STAGE
    EYEDIR = normalize(stage.cube_face * vec3(SCREEN_UV * 2.0 - 1.0, 1.0));
#else
    EYEDIR = radiance_direction(SCREEN_UV);
#endif
#else
    AT_CUBEMAP_PASS = false;
    SCREEN_UV = gl_FragCoord.xy / frame.viewport_size;
    vec2 across = (SCREEN_UV * 2.0 - 1.0) * vec2(frame.inv_projection_matrix[0][0], frame.inv_projection_matrix[1][1]);
    EYEDIR = normalize(mat3(frame.inv_view_matrix) * vec3(across, -1.0));
#endif
    SKY_COORDS = panorama_uv(EYEDIR);
    set_light(0, LIGHT0_ENABLED, LIGHT0_DIRECTION, LIGHT0_COLOR, LIGHT0_ENERGY, LIGHT0_SIZE);
    set_light(1, LIGHT1_ENABLED, LIGHT1_DIRECTION, LIGHT1_COLOR, LIGHT1_ENERGY, LIGHT1_SIZE);
    set_light(2, LIGHT2_ENABLED, LIGHT2_DIRECTION, LIGHT2_COLOR, LIGHT2_ENERGY, LIGHT2_SIZE);
    set_light(3, LIGHT3_ENABLED, LIGHT3_DIRECTION, LIGHT3_COLOR, LIGHT3_ENERGY, LIGHT3_SIZE);
    HALF_RES_COLOR = QUARTER_RES_COLOR = vec4(1.0);

#ifdef SMALL_PASS
    result = run_sky(SMALL_PASS);
#else
#ifdef HAS_SMALL_PASSES
    HALF_RES_COLOR = textureLod(half_sky, SCREEN_UV, 0.0);
    QUARTER_RES_COLOR = textureLod(quarter_sky, SCREEN_UV, 0.0);
#else
#ifdef MODE_use_quarter_res_pass
    QUARTER_RES_COLOR = run_sky(4);
#endif
#ifdef MODE_use_half_res_pass
    HALF_RES_COLOR = run_sky(2);
#endif
#endif
    result = vec4(run_sky(1).rgb, 1.0);
#endif

#if defined(CHANNEL_probe)
    result = probe_value;
#elif defined(CHANNEL_alpha)
    result.rgb = vec3(ALPHA);
#elif defined(PASS_CHANNEL) && !defined(CHANNEL_albedo) && !defined(CHANNEL_emission)
    result = vec4(0.0);
#elif defined(PASS_COLOUR)
#ifndef MODE_disable_fog
#ifdef ON_STAGE
    if (has_fog) {
        result.rgb = mix(result.rgb, fog_light(mat3(frame.view_matrix) * EYEDIR), stage.fog_sky_affect);
    }
#endif
    result.rgb = mix(result.rgb, FOG.rgb, FOG.a);
#endif
#ifdef MODE_use_debanding
    // Jimenez's interleaved gradient noise.
    float grain = fract(52.9829189 * fract(dot(gl_FragCoord.xy, vec2(0.06711056, 0.00583715))));
    result.rgb += vec3(1.0, -1.0, 1.0) * (2.0 * grain - 1.0) / 255.0;
#endif
#endif
}

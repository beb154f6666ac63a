// The sky of a material scene that names none: a fair day, with a few clouds for water to mirror.
shader_type sky;

void sky() {
    float height = abs(EYEDIR.y);
    float haze = (1.0 - height) * (1.0 - height);
    haze *= haze;
    vec2 overhead = EYEDIR.xz / (height + 0.25);
    float billows = sin(2.1 * overhead.x + 1.7 * sin(1.3 * overhead.y)) * sin(2.6 * overhead.y + 1.2 * sin(1.9 * overhead.x));
    vec3 above = mix(vec3(0.12, 0.27, 0.6), vec3(0.8), 0.6 * smoothstep(0.2, 1.0, billows));
    COLOR = mix(EYEDIR.y > 0.0 ? above : vec3(0.11, 0.1, 0.09), vec3(0.52, 0.6, 0.68), haze);
}

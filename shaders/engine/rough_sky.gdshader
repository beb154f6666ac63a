// The sky as a rough surface mirrors it head on: GGX directions, each read from the mipmap that fills its share.
shader_type sky;

uniform float alpha;
uniform float source_side;

const int SAMPLES = 32;

void sky() {
    vec3 across = normalize(cross(abs(EYEDIR.y) < 0.999 ? vec3(0.0, 1.0, 0.0) : vec3(1.0, 0.0, 0.0), EYEDIR));
    mat3 about = mat3(across, cross(EYEDIR, across), EYEDIR);
    float texel_angle = 4.0 * PI / (6.0 * source_side * source_side);
    vec4 sum = vec4(0.0);
    for (int i = 0; i < SAMPLES; i++) {
        // Only the directions that leave the surface are tried.
        float share = (float(i) + 0.5) / float(SAMPLES) / (1.0 + alpha * alpha);
        float cosine_squared = (1.0 - share) / (1.0 + (alpha * alpha - 1.0) * share);
        float height = 2.0 * cosine_squared - 1.0;
        float turn = 2.3999632 * float(i);
        vec3 ray = vec3(sqrt(max(1.0 - height * height, 0.0)) * vec2(cos(turn), sin(turn)), height);
        float spread = (cosine_squared * (alpha * alpha - 1.0) + 1.0) / alpha;
        float sample_angle = 4.0 * PI * spread * spread / (float(SAMPLES) * (1.0 + alpha * alpha));
        sum += height * vec4(textureLod(RADIANCE, about * ray, 0.5 * log2(sample_angle / texel_angle)).rgb, 1.0);
    }
    COLOR = sum.rgb / sum.a;
}

// The things behind and under a material that reads the screen or its depth: a colour, chequered to show refraction.
shader_type spatial;

uniform vec3 backdrop_colour : source_color;
uniform vec2 backdrop_squares;

void fragment() {
    vec2 at = UV * backdrop_squares;
    // Each edge is a ramp one pixel wide, so no pixel is left to rounding.
    vec2 sides = clamp((abs(fract(at * 0.5 + 0.25) - 0.5) * 2.0 - 0.5) * 2.0 / max(fwidth(at), 1e-5), -1.0, 1.0);
    ALBEDO = backdrop_colour * (0.8 + 0.2 * sides.x * sides.y);
}

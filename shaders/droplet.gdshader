// A droplet in flight: a short streak, turned about its path to face the eye. Each vertex holds its centre; NORMAL its
// heading; UV2 its speed and size; and CUSTOM0 its lamp light, its sky light and the share of its flight that is over.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/thrown_water.gdshaderinc"

uniform vec2 droplet_size = vec2(0.02, 0.09);

varying flat vec4 centre_and_opacity;

void vertex() {
	vec3 centre = (MODELVIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 heading = mat3(MODELVIEW_MATRIX) * NORMAL;
	vec3 sight = unit_or_zero(centre);
	vec3 side = unit_or_zero(cross(heading, sight) + vec3(1e-3, 0.0, 0.0));
	// One that is slow, or is seen end on, is a bead.
	float stretch = length(cross(heading, sight)) * min(UV2.x / 3.0, 1.0);
	vec2 size = vec2(droplet_size.x, mix(droplet_size.x * 1.3, droplet_size.y, stretch)) * UV2.y;
	vec2 drawn = max(size, 1e-4 + MIN_PIXELS * pixel_at(centre, PROJECTION_MATRIX, VIEWPORT_SIZE));
	float opacity = size.x * size.y / (drawn.x * drawn.y) * (1.0 - smoothstep(0.667, 1.0, CUSTOM0.z));
	centre_and_opacity = vec4((MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz, opacity * smoothstep(0.2, 0.5, length(centre)));
	levels = CUSTOM0.xy;
	vec2 corner = (UV - 0.5) * drawn * 1.3;
	VERTEX = centre + side * corner.x + cross(sight, side) * corner.y;
	NORMAL = VIEW_MATRIX[1].xyz;
}

void fragment() {
	ALBEDO = vec3(0.85, 0.9, 0.93);
	EMISSION = ALBEDO * bead_glow(centre_and_opacity.xyz);
	AO = sky_share(levels.y);
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	ALPHA = 0.8 * centre_and_opacity.w * (1.0 - smoothstep(0.15, 0.5, length(UV - 0.5)));
}

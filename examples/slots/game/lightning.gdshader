shader_type spatial;
render_mode unshaded, blend_add, cull_disabled, depth_draw_never, shadows_disabled, fog_disabled;

uniform float height = 100.0;
uniform float energy = 1.0;

void vertex() {
	VERTEX = vec3(VERTEX.x * 0.1, VERTEX.y + 0.5, 0.0) * height;
	MODELVIEW_MATRIX = VIEW_MATRIX * mat4(INV_VIEW_MATRIX[0], vec4(0.0, 1.0, 0.0, 0.0), INV_VIEW_MATRIX[2], MODEL_MATRIX[3]);
	MODELVIEW_NORMAL_MATRIX = mat3(MODELVIEW_MATRIX);
}

void fragment() {
	float line = 0.5 + 0.5 * abs(fract(UV.y * 9.0 + 0.25) - 0.5) - 0.3 * abs(fract(UV.y * 23.0) - 0.5);
	ALBEDO = vec3(0.8, 0.85, 1.0) * energy * (1.0 - smoothstep(0.0, 0.04, abs(UV.x - line)));
}

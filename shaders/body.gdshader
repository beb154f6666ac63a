// The plain figure that stands in for the player, coloured by its vertices.
shader_type spatial;

void fragment() {
	ALBEDO = COLOR.rgb * COLOR.rgb;
	AO = 0.72 + dot(mat3(INV_VIEW_MATRIX) * NORMAL, vec3(0.08, 0.28, 0.14));
}

// The server's own particles. Each vertex holds its particle's centre; UV2 its layer and size; and CUSTOM0 its
// glow, whether it needs the sky above it, and whether it stays upright.
#include "cover.gdshaderinc"

uniform sampler2DArray sprites : source_color, filter_linear, repeat_disable;

varying flat vec2 layer_and_glow;

void vertex() {
	vec3 centre = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 right = INV_VIEW_MATRIX[0].xyz;
	vec3 up = INV_VIEW_MATRIX[1].xyz;
	if (CUSTOM0.z > 0.5) {
		vec2 toward = normalize(centre.xz - CAMERA_POSITION_WORLD.xz + vec2(1e-4, 0.0));
		right = vec3(-toward.y, 0.0, toward.x);
		up = vec3(0.0, 1.0, 0.0);
	}
	bool sheltered = CUSTOM0.y > 0.5 && (cover_trust(centre) == 0.0 || clearance(centre) < 0.0);
	vec3 corner = centre + (right * (UV.x - 0.5) + up * (0.5 - UV.y)) * (sheltered ? 0.0 : UV2.y);
	VERTEX = (VIEW_MATRIX * vec4(corner, 1.0)).xyz;
	NORMAL = VIEW_MATRIX[1].xyz;
	layer_and_glow = vec2(UV2.x, CUSTOM0.x);
}

void fragment() {
	SPECULAR = 0.0; // Godot would mirror the sky, in spite of specular_disabled.
	vec4 texel = textureLod(sprites, vec3(UV, layer_and_glow.x), 0.0);
	float glow = layer_and_glow.y * layer_and_glow.y;
	ALBEDO = texel.rgb * (1.0 - glow);
	EMISSION = texel.rgb * glow;
	ALPHA = texel.a * COLOR.a;
}

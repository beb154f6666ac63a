shader_type spatial;
render_mode cull_back, diffuse_burley, specular_schlick_ggx;

#include "globals.gdshaderinc"

uniform sampler3D cracks : repeat_enable;
uniform sampler3D clouds : repeat_enable;
// In the game, a second viewport that leaves the ice out.
uniform sampler2D view_behind : repeat_disable;

void fragment() {
	vec3 at = (INV_VIEW_MATRIX * vec4(VERTEX, 1.0)).xyz;
	vec3 inside = at - mat3(INV_VIEW_MATRIX) * VIEW * 0.4;
	float crack = texture(cracks, inside / 8.0).r;
	float milk = game_ice_detail_on * max(0.5 * texture(clouds, inside / 6.0).r, 1.0 - smoothstep(0.0, 0.1 + fwidth(crack), crack));
	ALBEDO = vec3(0.7, 0.85, 0.95) * mix(0.25, 1.0, milk);
	EMISSION = texture(view_behind, SCREEN_UV).rgb * vec3(0.45, 0.65, 0.75) * (1.0 - milk);
	BACKLIGHT = vec3(0.1, 0.15, 0.2);
	AO = 0.9;
	ROUGHNESS = 0.2;
}

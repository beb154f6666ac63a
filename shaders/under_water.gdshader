// The view from under water: all that was drawn, dimmed by its depth and lost in the murk.
shader_type spatial;
render_mode unshaded, cull_disabled, depth_test_disabled, depth_draw_never, shadows_disabled, fog_disabled;

#include "include/ripple_patch.gdshaderinc"
#include "include/screen.gdshaderinc"
#include "include/water_optics.gdshaderinc"

uniform vec2 eye_light = vec2(0.0, 1.0); // Lamp light and sky light.

void vertex() {
	POSITION = vec4(VERTEX.xy * 2.0, 1.0, 1.0);
}

void fragment() {
	vec4 unprojected = INV_PROJECTION_MATRIX * vec4(SCREEN_UV * 2.0 - 1.0, max(depth_at(SCREEN_UV), 1e-6), 1.0);
	vec3 offset = mat3(INV_VIEW_MATRIX) * unprojected.xyz / unprojected.w;
	float nodes = length(offset);
	vec3 seen = CAMERA_POSITION_WORLD + offset;
	vec3 colour = colour_at(SCREEN_UV) * light_at_depth(squall_water_level - seen.y);
	if (squall_rippling) {
		float sunlit = caustic_share() * on_patch(squall_water_level) * smoothstep(0.3, 0.6, eye_light.y);
		colour *= 1.0 + (ripple_focus(seen) - 1.0) * sunlit;
	}
	ALBEDO = through_water(colour, nodes, offset / nodes, murk_at(eye_light));
}

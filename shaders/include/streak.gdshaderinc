// A mote drawn as a streak along its path, turned about that line to face the eye.
#include "falling.gdshaderinc"

varying vec3 world_position;
varying vec3 streak; // From -1 to 1 across and along it, and its opacity.

// The quad stands on a corner. Its two triangles are then the streak's two ends, and not two slivers along it
// that a software driver would shade the same pixels for.
vec2 streak_shape(vec3 vertex) {
	return vec2(vertex.x - vertex.y, vertex.x + vertex.y);
}

float nearest_to_eye(vec3 centre, vec3 axis, float half_length) {
	return length(centre - axis * clamp(dot(centre, axis), -half_length, half_length));
}

// A corner from the eye, and in w the share of the drawn width that the streak really covers. The quad is twice
// that wide, and its opacity falls to nothing at the edges.
vec4 streak_corner(vec2 shape, vec3 centre, vec3 axis, vec2 size, mat4 view, mat4 projection, vec2 viewport) {
	vec3 point = centre + axis * (shape.y * 0.5 * size.y);
	float width = max(size.x, MIN_PIXELS * pixel_at(mat3(view) * point, projection, viewport));
	return vec4(point + unit_or_zero(cross(axis, centre)) * (shape.x * width), size.x / width);
}

// The cover is asked again for each pixel, so that a streak that crosses a roof's edge stops at it.
float streak_alpha() {
	float inside = max(1.0 - abs(streak.x) - abs(streak.y), 0.0);
	return streak.z * inside * (2.0 - inside) * step(0.0, clearance(world_position));
}

void light() {
	DIFFUSE_LIGHT += mote_light(VIEW, LIGHT, LIGHT_COLOR * ATTENUATION);
}

// Falling rain. Each instance of a unit quad is one drop, placed here from its number alone.
shader_type spatial;
render_mode blend_mix, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled;

#include "include/cover.gdshaderinc"
#include "include/noise.gdshaderinc"
#include "include/probe.gdshaderinc"

global uniform vec3 squall_origin;
global uniform float squall_rain;
global uniform vec3 squall_rain_velocity;
global uniform vec3 squall_rain_offset; // How far the rain has fallen and drifted. It wraps at 768.

uniform float streak_width = 0.006;
uniform float streak_seconds = 0.035;
uniform float peak_opacity = 0.85;

// Drops fall through two boxes round the eye. The small one fills the air that the large one leaves thin.
const vec3 FAR_BOX = vec3(24.0, 16.0, 24.0);
const vec3 FAR_EYE = vec3(12.0, 10.0, 12.0);
const vec3 NEAR_BOX = vec3(6.0);
const vec3 NEAR_EYE = vec3(3.0, 3.5, 3.0);
const float BOX_FADE = 1.5;
const float LENS_CLEAR = 0.3;
const float LENS_SHARP = 1.2;
// A streak thinner than this sparkles as it crosses pixel centres. It is drawn this wide and faded by the same
// ratio, so the light it carries stays the same.
const float MIN_PIXELS = 1.5;

varying vec3 world_position;
varying vec2 shape; // From -1 to 1 across the streak and along it.
varying float opacity;

void vertex() {
	uint id = uint(INSTANCE_ID);
	bool near = id % 5u < 2u;
	vec3 box = near ? NEAR_BOX : FAR_BOX;
	vec3 eye_in_box = near ? NEAR_EYE : FAR_EYE;
	vec4 own = units(hash(id * 4u));
	vec3 seed = vec3(unit(hash(id * 4u + 1u)), unit(hash(id * 4u + 2u)), unit(hash(id * 4u + 3u)));

	// Speeds are whole sixteenths, and every box's side divides 48, so nothing moves when the offset or the origin wraps.
	float speed = (14.0 + floor(own.x * 4.99)) / 16.0;
	vec3 origin = squall_origin - 48.0 * round(squall_origin / 48.0);
	vec3 in_box = mod(seed * box + squall_rain_offset * speed - origin - CAMERA_POSITION_WORLD + eye_in_box, box);
	vec3 centre = in_box - eye_in_box; // From the eye.

	vec3 up = -normalize(squall_rain_velocity);
	float half_length = 0.5 * length(squall_rain_velocity) * streak_seconds * speed * (0.92 + 0.16 * own.y);
	// The quad stands on a corner. Its two triangles are then the streak's two ends, and not two slivers
	// along it that a software driver would shade the same pixels for.
	shape = vec2(VERTEX.x - VERTEX.y, VERTEX.x + VERTEX.y);
	vec3 point = centre + up * (shape.y * half_length);
	float nearest = length(centre - up * clamp(dot(centre, up), -half_length, half_length));

	vec3 forward = -CAMERA_DIRECTION_WORLD;
	float pixel = 2.0 * max(dot(point, forward), 0.0) / (abs(PROJECTION_MATRIX[1][1]) * VIEWPORT_SIZE.y);
	float width = max(streak_width, MIN_PIXELS * pixel);
	vec3 side = cross(up, centre);
	// It is twice the streak's width, and its opacity falls to nothing at the edges.
	point += side * (shape.x * width * inversesqrt(max(dot(side, side), 1e-8)));

	vec3 to_face = min(in_box, box - in_box);
	opacity = peak_opacity * streak_width / width;
	opacity *= smoothstep(0.0, BOX_FADE, min(to_face.x, min(to_face.y, to_face.z)));
	opacity *= smoothstep(LENS_CLEAR, LENS_SHARP, nearest);
	world_position = CAMERA_POSITION_WORLD + point;
	PROBE(drop_opacity, opacity);

	// A golden-ratio sequence picks the drops, so the count is exact and heavier rain keeps those of lighter.
	vec3 top = CAMERA_POSITION_WORLD + centre + up * half_length;
	bool falls = unit(id * 2654435769u) < squall_rain / 2.0;
	bool drawn = falls && nearest > LENS_CLEAR && cover_trust(top) > 0.0 && clearance(top) > 0.0;
	// A drop that is not drawn collapses to a point behind the eye.
	VERTEX = drawn ? mat3(VIEW_MATRIX) * point : vec3(0.0, 0.0, 1.0);
	NORMAL = vec3(0.0, 0.0, 1.0);
}

void fragment() {
	float inside = max(1.0 - abs(shape.x) - abs(shape.y), 0.0);
	ALBEDO = vec3(0.8, 0.82, 0.85);
	// Asked again here, so that a streak that crosses a roof's edge stops at it.
	ALPHA = opacity * inside * (2.0 - inside) * step(0.0, clearance(world_position));
}

// A drop has no facing. It takes some of a light from any side, and all of one that is behind it.
void light() {
	float behind = max(-dot(VIEW, LIGHT), 0.0);
	DIFFUSE_LIGHT += LIGHT_COLOR * (ATTENUATION * mix(0.45, 1.0, behind * behind) / PI);
}

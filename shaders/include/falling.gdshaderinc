// What all that falls or blows shares. Each instance of a unit quad is one mote, placed from its number alone.
#include "cover.gdshaderinc"
#include "flash.gdshaderinc"
#include "noise.gdshaderinc"
#include "probe.gdshaderinc"

global uniform vec3 squall_origin;
global uniform float squall_precipitation_share;

// Motes pass through a box round the eye, and come in again at its opposite face.
struct Box {
	vec3 size;
	vec3 eye;
};

// The small box fills the air that the large one leaves thin.
const Box FAR_BOX = Box(vec3(24.0, 16.0, 24.0), vec3(12.0, 10.0, 12.0));
const Box NEAR_BOX = Box(vec3(6.0), vec3(3.0, 3.5, 3.0));
const float BOX_FADE = 1.5;
const float LENS_CLEAR = 0.3;
const float LENS_SHARP = 1.2;
// A mote thinner than this sparkles as it crosses pixel centres. It is drawn this wide and faded by the same
// ratio, so the light it carries stays the same.
const float MIN_PIXELS = 1.5;
// A mote that is not drawn collapses to this point, behind the eye.
const vec3 NOWHERE = vec3(0.0, 0.0, 1.0);

// Two in five are near.
Box box_of(uint id) {
	return id % 5u < 2u ? NEAR_BOX : FAR_BOX;
}

// A golden-ratio sequence picks the motes, so the count is exact and heavier weather keeps those of lighter.
bool is_picked(uint id, float share) {
	return unit(id * 2654435769u) < share * squall_precipitation_share;
}

// Near 1, in whole sixteenths. Offsets wrap at 768, and a sixteenth of that is a multiple of both boxes' sides.
float speed_of(float random) {
	return (14.0 + floor(random * 4.99)) / 16.0;
}

// Where a mote is, from the eye. It is fixed in the world: when the eye moves, the box moves round it.
vec3 mote_centre(uint key, Box box, vec3 offset, vec3 eye) {
	vec3 seed = vec3(unit(hash(key * 4u + 1u)), unit(hash(key * 4u + 2u)), unit(hash(key * 4u + 3u)));
	vec3 origin = squall_origin - 192.0 * round(squall_origin / 192.0);
	return mod(seed * box.size + offset - origin - eye + box.eye, box.size) - box.eye;
}

// Motes fade toward each face of their box, so the wrap is not seen, and toward the lens.
float mote_fade(vec3 centre, Box box, float nearest) {
	vec3 to_face = min(centre + box.eye, box.size - box.eye - centre);
	return smoothstep(0.0, BOX_FADE, min(to_face.x, min(to_face.y, to_face.z))) * smoothstep(LENS_CLEAR, LENS_SHARP, nearest);
}

bool is_under_sky(vec3 position) {
	return cover_trust(position) > 0.0 && clearance(position) > 0.0;
}

// The width of a pixel at a point in view space.
float pixel_at(vec3 in_view, mat4 projection, vec2 viewport) {
	return 2.0 * max(-in_view.z, 0.0) / (abs(projection[1][1]) * viewport.y);
}

vec3 unit_or_zero(vec3 direction) {
	return direction * inversesqrt(max(dot(direction, direction), 1e-8));
}

// A mote has no facing. It takes some of a light from any side, and all of one that is behind it.
vec3 mote_light(vec3 view, vec3 toward_light, vec3 arriving) {
	float behind = max(-dot(view, toward_light), 0.0);
	return arriving * (mix(0.45, 1.0, behind * behind) / PI);
}

vec3 mote_flash(vec3 position) {
	return squall_flashing ? 0.4 * flash_light(position, unit_or_zero(squall_strike.xyz - position), 1.0) : vec3(0.0);
}

// The light of lightning. It casts no shadow, so it is given only to what the sky reaches.

global uniform bool squall_flashing;
global uniform float squall_flash;
global uniform vec4 squall_strike; // A point a little over the brightest strike, and its brightness.

const vec3 FLASH_COLOUR = vec3(0.72, 0.78, 1.0);
const float STRIKE_RANGE = 48.0;
const float STRIKE_ENERGY = 16.0;

vec3 flash_light(vec3 position, vec3 normal, float sky_light) {
	vec3 offset = squall_strike.xyz - position;
	float distance_squared = max(dot(offset, offset), 1.0);
	float reach = distance_squared / (STRIKE_RANGE * STRIKE_RANGE);
	float window = max(1.0 - reach * reach, 0.0);
	float direct = STRIKE_ENERGY * squall_strike.w * window * window * max(dot(normal, offset), 0.0) / distance_squared;
	return FLASH_COLOUR * (direct + squall_flash * (0.3 + 0.12 * normal.y)) * smoothstep(0.8, 1.0, sky_light);
}

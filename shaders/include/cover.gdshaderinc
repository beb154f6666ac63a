// The rain cover map: the height of what stops rain in each node column round the eye.

global uniform sampler2D squall_cover : filter_nearest, repeat_disable;
// Corner x, corner z, side, and 1 once a whole map has been scanned.
global uniform vec4 squall_cover_area;
// Nothing below this height was scanned.
global uniform float squall_cover_floor;

// A surface this far below its column's top still gets rain: the lower step of a stair, say.
const float COVER_MARGIN = 0.55;

vec2 cover_uv(vec3 position) {
	return (position.xz - squall_cover_area.xy) / squall_cover_area.z;
}

// 1 well inside the map, falling to 0 at its edge. 0 everywhere when there is no map.
float cover_trust(vec3 position) {
	vec2 from_centre = abs(cover_uv(position) - 0.5);
	return squall_cover_area.w * clamp((0.5 - max(from_centre.x, from_centre.y)) * 16.0, 0.0, 1.0);
}

// How far `position` is above whatever stops rain in its column.
float clearance(vec3 position) {
	return position.y - textureLod(squall_cover, cover_uv(position), 0.0).r;
}

// How much rain reaches a surface. Off the map or below it, strong sky light stands in for an open sky.
float exposure_to_rain(vec3 position, float sky_light) {
	float open = step(-COVER_MARGIN, clearance(position));
	return mix(smoothstep(0.9, 1.0, sky_light), open, cover_trust(position) * step(squall_cover_floor, position.y));
}

// What this game's engine code publishes. None of it knows of squall.
#ifndef GAME_GLOBALS
#define GAME_GLOBALS

// Switches: 1 is on.
global uniform float game_waves_on;
global uniform float game_reflections_on;
global uniform float game_wet_ground_on;
global uniform float game_ice_detail_on;

global uniform float game_rain; // 0 to 2.
global uniform float game_wetness;
global uniform float game_snow_cover;
global uniform float game_eye_under_water;

// Red is the height of each column's highest shelter.
global uniform sampler2D game_cover : filter_nearest, repeat_disable;
global uniform vec4 game_cover_area; // Corner x, corner z, side, valid.

global uniform sampler2D game_ripples : filter_linear, repeat_disable;
global uniform vec4 game_ripple_area; // Corner x, corner z, side, the surface's height.
global uniform vec4 game_ripple_state; // x is 1 when it is active.

// One row of x, z, birth time and strength.
global uniform sampler2D game_wakes : filter_nearest, repeat_disable;
global uniform vec4 game_wake_state; // Count and clock.
global uniform vec4 game_wake_box;

global uniform vec3 game_zenith;
global uniform vec3 game_horizon;
global uniform vec3 game_sky_fill;
global uniform vec3 game_ground_fill;
global uniform vec3 game_sun_direction;
global uniform vec3 game_sun_glow;
global uniform vec4 game_cloud_place; // Drift x, drift z, height, scale.
global uniform vec4 game_cloud_shade; // Cover and strength.

global uniform vec3 game_absorption;
global uniform vec3 game_water_tint;
global uniform vec4 game_murk; // Colour and density.
global uniform vec4 game_wave_scale; // In x.

// Each box is a corner and a side. A side of 0 turns its volume off.
global uniform sampler3D game_climate;
global uniform vec4 game_climate_box;
global uniform sampler3D game_lamp_occlusion;
global uniform vec4 game_lamp_box;

bool under_open_sky(vec3 at) {
	return game_cover_area.w > 0.5 && at.y > textureLod(game_cover, (at.xz - game_cover_area.xy) / game_cover_area.z, 0.0).r;
}

vec3 sky_toward(vec3 ray) {
	return mix(game_horizon, game_zenith, max(ray.y, 0.0)) + game_sun_glow * pow(max(dot(ray, game_sun_direction), 0.001), 200.0);
}

#endif

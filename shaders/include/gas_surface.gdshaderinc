// The gas giant's uniforms and colours, apart from its shader so that a faulty copy can share them.

#include "gas_bands.gdshaderinc"
#include "probe.gdshaderinc"

// The camera, as a whole number of cells and a fraction of one.
uniform vec2 camera_cell = vec2(0.0);
uniform vec2 camera_frac = vec2(0.0);
uniform float camera_zoom = 1.0;
uniform vec2 viewport_size = vec2(720.0, 1280.0);
uniform float cell_size = 220.0;
// The picture repeats every so many cells, so the camera can be wrapped. A multiple of 4.
uniform float tile_cells = 32.0;
// The deep atmosphere, a band's shadowed body, and its lit crest.
uniform vec4 base_color : source_color = vec4(0.13, 0.025, 0.22, 1.0);
uniform vec4 crater_color : source_color = vec4(0.055, 0.008, 0.11, 1.0);
uniform vec4 highlight_color : source_color = vec4(0.52, 0.17, 0.7, 1.0);

void fragment() {
	vec2 from_camera_cell = camera_frac + (UV - 0.5) * viewport_size * (camera_zoom / cell_size);
	ivec2 cell = ivec2(round(camera_cell)) + ivec2(floor(from_camera_cell));
	float band = nearest_band(cell, fract(from_camera_cell), ROWS_EITHER_SIDE, max(int(tile_cells), 4), TIME);
	PROBE(band, band);

	float body = 0.85 - 0.85 * smoothstep(0.0, 0.6, band);
	float crest = 0.6 * smoothstep(0.5, 0.78, band) * (1.0 - smoothstep(0.78, BAND_REACH, band));
	// A level of dither either way hides the steps of 8 bits.
	float dither = (unit(cell_hash(ivec2(FRAGCOORD.xy), 5u)) - 0.5) / 128.0;
	COLOR = vec4(mix(mix(base_color.rgb, crater_color.rgb, body), highlight_color.rgb, crest) + dither, 1.0);
}

// A gas giant's drifting cloud bands, as a 2D backdrop.
shader_type canvas_item;

#include "include/gas_surface.gdshaderinc"

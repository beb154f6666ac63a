// Solid ground, walls and roofs.
shader_type spatial;

#include "include/surface.gdshaderinc"

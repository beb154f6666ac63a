// Clear ice with the solid-ice setting on: the same inside, and nothing seen through it.
shader_type spatial;

#define SOLID
#include "include/ice_surface.gdshaderinc"

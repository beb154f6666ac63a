// Solid things whose tiles have holes: glass, panes, ladders.
shader_type spatial;

#define CUTOUT
#include "include/surface.gdshaderinc"

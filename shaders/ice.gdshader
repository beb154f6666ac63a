// Clear ice. It reads the frame behind it, and writes depth as if it were opaque, so that water finds it.
shader_type spatial;
render_mode depth_draw_always;

#include "include/ice_surface.gdshaderinc"

// Particles that take their light from what is behind them.
shader_type spatial;
render_mode blend_sub, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled, fog_disabled;

#include "include/particle.gdshaderinc"

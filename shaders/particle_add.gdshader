// Particles that add their light to what is behind them.
shader_type spatial;
render_mode blend_add, cull_disabled, depth_draw_never, shadows_disabled, skip_vertex_transform, specular_disabled, fog_disabled;

#include "include/particle.gdshaderinc"

// PROBE(name, value) offers a scalar or a vector as the channel `name`. In Godot it is nothing.
#ifdef SQUALL
#define PROBE(name, value) SQUALL_PROBE(name, value)
#else
#define PROBE(name, value)
#endif

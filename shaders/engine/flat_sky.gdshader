// A plain background, drawn as a sky so that fog reaches it.
shader_type sky;

uniform vec3 colour;

void sky() {
	COLOR = colour;
}

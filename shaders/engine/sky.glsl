// What a sky material can sample: the sky that surfaces reflect.

layout(binding = 121) uniform samplerCube RADIANCE;

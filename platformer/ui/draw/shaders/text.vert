#version 330

#include view.glsl

// One instance is a glyph.

in vec4 box;  // from the top left corner of its text
in vec4 texels;
in vec2 origin;  // where that corner is
in vec4 colour;

out vec2 place;
out vec4 paint;

void main() {
    vec2 corner = quad_corner();
    place = mix(texels.xy, texels.zw, corner);
    paint = colour / 255.0;
    gl_Position = on_screen(origin + mix(box.xy, box.zw, corner));
}

#version 330

#include view.glsl

in vec2 position;
in vec2 texel;
in vec4 colour;

out vec2 place;
out vec4 paint;

void main() {
    place = texel;
    paint = colour / 255.0;
    paint.rgb *= paint.a;  // patterns have premultiplied alpha
    gl_Position = on_screen(position);
}

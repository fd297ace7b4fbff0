#version 330

#include view.glsl

// One instance is a rounded bar from a to b, or, when stroke is negative, the triangle a, b, c.

uniform float viewport_width;

in vec2 a;
in vec2 b;
in vec2 c;  // a bar's half width and corner radius
in float stroke;
in vec4 colour;
// These place a shape that is part of a stamp. For any other, they are all 0.
in vec2 origin;
in float size;
in float angle;
in float facing;
in float opacity;

out vec4 paint;
out vec2 place;  // in pixels from the bar's centre, along it and across it
flat out vec4 bar;  // half length, half width, corner radius and stroke, in pixels

void main() {
    bool stamped = facing != 0.0;
    vec2 corner = quad_corner() * 2.0 - 1.0;
    float pixels = viewport_width / abs(view.z - view.x) * (stamped ? size : 1.0);
    vec2 position;
    paint = colour / 255.0;
    if (stroke < 0.0) {
        position = corner.y > 0.0 ? c : corner.x > 0.0 ? b : a;
        place = vec2(0.0);
        bar = vec4(9.0, 9.0, 0.0, 0.0);
    } else {
        float span = distance(a, b);
        vec2 along = span > 0.0 ? (b - a) / span : vec2(1.0, 0.0);
        bar = vec4(span / 2.0 + c.y, c, stroke) * pixels;
        place = corner * (bar.xy + 1.0);  // a pixel more, for the soft edge
        position = (a + b) / 2.0 + (along * place.x + vec2(-along.y, along.x) * place.y) / pixels;
    }
    if (stamped) {
        position = origin + turned(position * size, angle) * vec2(facing, 1.0);
        paint.a *= opacity;
    }
    gl_Position = on_screen(position);
}

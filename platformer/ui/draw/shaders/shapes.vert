#version 330

// One instance is a rounded bar from a to b, or, when stroke is negative, the triangle a, b, c.

uniform WindowBlock {
    mat4 projection;
    mat4 view;
} window;
uniform float viewport_width;

in vec2 corner;  // of the unit square
in vec2 a;
in vec2 b;
in vec2 c;  // a bar's half width and corner radius
in float stroke;
in vec4 colour;

out vec4 paint;
out vec2 place;  // in pixels from the bar's centre, along it and across it
flat out vec4 bar;  // half length, half width, corner radius and stroke, in pixels

void main() {
    mat4 camera = window.projection * window.view;
    float pixels = length(camera[0].xy) * viewport_width / 2.0;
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
    gl_Position = camera * vec4(position, 0.0, 1.0);
}

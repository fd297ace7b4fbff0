#version 330

#include view.glsl

// One instance is a picture in arcade's atlas, turned about a pivot.

#include :system:shaders/lib/sprite.glsl

uniform sampler2D slots;  // where each picture is in the atlas
uniform float inset;  // half a texel for smooth pictures, whose edges would bleed

in vec2 pivot;
in vec2 offset;  // from the pivot to the picture's middle, before it is turned
in vec2 size;
in float angle;
in float slot;
in vec4 colour;

out vec2 place;
out vec4 paint;

void main() {
    vec2 corner = quad_corner();
    vec2 top_left, top_right, bottom_left, bottom_right;
    getSpriteUVs(slots, int(slot), top_left, top_right, bottom_left, bottom_right);
    vec2 inwards = sign(top_right - bottom_left) * inset;
    place = mix(bottom_left + inwards, top_right - inwards, corner);
    paint = colour / 255.0;
    gl_Position = on_screen(pivot + turned(offset + (corner - 0.5) * size, angle));
}

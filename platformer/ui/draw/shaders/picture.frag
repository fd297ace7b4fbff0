#version 330

uniform sampler2D pattern;

in vec2 place;
in vec4 paint;

out vec4 pixel;

void main() {
    pixel = texture(pattern, place) * paint;
}

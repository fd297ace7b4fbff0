#version 330

in vec4 paint;
in vec2 place;
flat in vec4 bar;

out vec4 pixel;

void main() {
    vec2 beyond = abs(place) - bar.xy + bar.z;
    float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - bar.z;
    if (bar.w > 0.0) {
        outside = max(outside, -outside - bar.w);
    }
    pixel = vec4(paint.rgb, paint.a * clamp(0.5 - outside, 0.0, 1.0));
}

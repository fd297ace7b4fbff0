uniform vec4 view;  // the left, bottom, right and top of what fills the viewport

vec4 on_screen(vec2 position) {
    return vec4((position - view.xy) / (view.zw - view.xy) * 2.0 - 1.0, 0.0, 1.0);
}

// Which corner of a quad this vertex is: each part is 0 or 1.
vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

vec2 turned(vec2 point, float degrees_anticlockwise) {
    float angle = radians(degrees_anticlockwise);
    return point * cos(angle) + vec2(-point.y, point.x) * sin(angle);
}

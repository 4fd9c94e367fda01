// The body of the Unity, SpriteKit and hand-written OpenGL shaders. STEPS is a constant, or worked out for each pixel.
vec4 effect(vec2 uv, float time) {
    vec2 p = uv * 6.0;
    for (int n = 1; n <= STEPS; n++) {
        p += vec2(sin(p.y * 1.3 + time + float(n)), cos(p.x * 1.1 - time)) * 0.6 / float(n);
    }
    return vec4(0.5 + 0.5 * sin(p.x + time), uv.y, 0.5 + 0.5 * cos(p.y), 1.0);
}

// The usual quick outline: wherever one of four neighbours differs in alpha, add the colour.
// Uniform: vec2 u_step = 0.04, 0.04
void main() {
    vec4 art = SKDefaultShading();
    vec4 around = vec4(
        texture2D(u_texture, v_tex_coord + u_step * vec2(1, 0)).a, texture2D(u_texture, v_tex_coord - u_step * vec2(1, 0)).a,
        texture2D(u_texture, v_tex_coord + u_step * vec2(0, 1)).a, texture2D(u_texture, v_tex_coord - u_step * vec2(0, 1)).a);
    vec4 change = abs(around - art.a);
    gl_FragColor = art + vec4(0.3, 0.9, 1.0, 1.0) * max(max(change.x, change.y), max(change.z, change.w));
}

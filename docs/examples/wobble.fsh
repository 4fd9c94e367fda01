// Takes it for granted that v_tex_coord runs from 0 to 1 over the sprite.
void main() {
    vec2 at = v_tex_coord + vec2(0.035 * sin(v_tex_coord.y * 22.0), 0.0);
    gl_FragColor = texture2D(u_texture, at) * vec4(mix(vec3(0.25, 0.3, 1.0), vec3(1.0), v_tex_coord.y), 1.0);
}

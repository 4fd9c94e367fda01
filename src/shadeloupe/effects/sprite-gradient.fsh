// Multiplies a sprite by a gradient.
//
// Uniform: vec4 u_bottom = 0.25,0.3,1,1. The colour at the bottom.
// Uniform: vec4 u_top = 1,1,0.6,1. The colour at the top.
//
// In an atlas, give the node the whole page as its texture, and these. Left unset, they mean a plain image.
// Attribute: vec4 a_rect = atlas_rect. Where the sprite is on the page.
// Attribute: vec4 a_trim = atlas_trim. The part of the sprite that is left after trimming.
// Attribute: float a_rotated = atlas_rotated. 1 if it is stored turned clockwise.
// Attribute: vec2 a_size = size. The sprite's size in points.

// From a place in the sprite to one on the page. z is 0 where the page holds something else.
vec3 locate(vec2 at, vec4 rect, vec4 trim, float rotated, vec2 size) {
    if (rect.z == 0.0) {
        rect = vec4(0.0, 0.0, 1.0, 1.0);
        trim = rect;
    }
    vec2 part = (at - trim.xy) / trim.zw;
    vec2 inside = step(abs(part - 0.5), 0.5 + 0.5 / (size * trim.zw));
    part = mix(part, vec2(part.y, 1.0 - part.x), rotated);
    return vec3(rect.xy + part * rect.zw, inside.x * inside.y);
}

void main() {
    vec3 place = locate(v_tex_coord, a_rect, a_trim, a_rotated, a_size);
    vec4 art = texture2D(u_texture, place.xy) * place.z;
    vec4 tint = mix(u_bottom, u_top, v_tex_coord.y);

    // The output is premultiplied. SpriteKit leaves the node's alpha and tint, v_color_mix, to the shader.
    gl_FragColor = art * vec4(tint.rgb, 1.0) * tint.a * v_color_mix;
}

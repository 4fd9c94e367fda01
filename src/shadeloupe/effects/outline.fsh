// An outline behind the art. The sprite needs a clear border as wide as the line;
// for wide lines, or art that reaches its edge, bake the outline into the image.
//
// Uniform: vec4 u_color = 0.3,0.9,1,1. The line's colour.
// Uniform: float u_width = 6, from 0 to 12. Its width in points.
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

    // The line is wherever there is art within reach: look round two circles.
    float near = 0.0;
    for (int n = 0; n < 32; n++) {
        float angle = float(n) * (n < 24 ? 0.2618 : 0.7854);
        float reach = n < 24 ? 1.0 : 0.5;
        vec2 at = v_tex_coord + vec2(cos(angle), sin(angle)) * reach * u_width / a_size;
        vec3 there = locate(at, a_rect, a_trim, a_rotated, a_size);
        near = max(near, texture2D(u_texture, there.xy).a * there.z);
    }

    // It goes behind the art. Adding it on top would tint the art's edge, and show as a second line.
    vec4 line = vec4(u_color.rgb, 1.0) * u_color.a * near;
    gl_FragColor = art * v_color_mix + line * (1.0 - art.a) * v_color_mix.a;
}

// Removes the parts of a sprite whose noise is below u_amount, with a bright edge.
//
// Uniform: float u_amount = 0.42, from 0 to 1. 0 is whole, and 1 is gone.
// Uniform: vec4 u_edge = 0.4,0.95,1,1. The colour of the edge.
// Uniform: float u_scale = 9, from 2 to 30. Blotches across the sprite.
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

// Whole numbers below 2^24 are exact on every GPU, so all of them give the same noise.
float scramble(float n) {
    n = fract(n / 1024.0) * 1024.0;
    return fract(n * (14.0 * n + 397.0) / 1024.0) * 1024.0;
}

float random(vec2 cell) { return scramble(floor(scramble(scramble(cell.x) + cell.y) * 0.75) + cell.x) / 1024.0; }

// Random values on a grid, smoothly joined.
float valueNoise(vec2 at) {
    vec2 cell = floor(at), t = smoothstep(0.0, 1.0, fract(at));
    float below = mix(random(cell), random(cell + vec2(1.0, 0.0)), t.x);
    float above = mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), t.x);
    return mix(below, above, t.y);
}

void main() {
    vec3 place = locate(v_tex_coord, a_rect, a_trim, a_rotated, a_size);
    vec4 art = texture2D(u_texture, place.xy) * place.z;
    float grain = mix(valueNoise(v_tex_coord * u_scale), valueNoise(v_tex_coord * u_scale * 3.1), 0.25);
    float left = grain - mix(-0.1, 1.0, u_amount);

    // The edge is multiplied by the art's alpha, so that it stays premultiplied.
    art.rgb = mix(u_edge.rgb * art.a, art.rgb, smoothstep(0.02, 0.08, left));
    gl_FragColor = art * smoothstep(0.0, 0.012, left) * v_color_mix;
}

// A glow behind the art. The sprite needs a clear border as wide as the glow.
//
// Uniform: vec4 u_color = 0.35,1,0.6,1. The glow's colour.
// Uniform: float u_radius = 26, from 0 to 40. How far it reaches, in points.
// Uniform: float u_pulse = 0.25, from 0 to 1. How much it swells and sinks.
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

    // Blur the alpha, with samples on a spiral that is denser near its middle.
    float sum = 0.0;
    for (int n = 0; n < 96; n++) {
        float angle = float(n) * 2.39996;
        vec2 at = v_tex_coord + vec2(cos(angle), sin(angle)) * (float(n) + 0.5) / 96.0 * u_radius / a_size;
        vec3 there = locate(at, a_rect, a_trim, a_rotated, a_size);
        sum += texture2D(u_texture, there.xy).a * there.z;
    }

    float strength = min(sum / 96.0 * 2.2, 1.0) * (1.0 - u_pulse * (0.5 - 0.5 * cos(u_time * 3.14159)));
    vec4 glow = vec4(u_color.rgb, 1.0) * u_color.a * strength;
    gl_FragColor = art * v_color_mix + glow * (1.0 - art.a) * v_color_mix.a;
}

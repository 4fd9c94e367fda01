// What SpriteKit declares before a shader's own source.

uniform sampler2D u_texture;
uniform float u_time, u_path_length;

vec2 v_tex_coord;
vec4 v_color_mix, gl_FragCoord, gl_FragColor;
float v_path_distance;

vec4 SKDefaultShading() { return texture2D(u_texture, v_tex_coord) * v_color_mix; }

// The two stages, after the shader's own source. The fragment stage calls its main().

uniform mat3 sl_to_clip, sl_to_texture;
uniform vec4 sl_color_mix;
uniform float sl_target_height;

struct SlCorner { vec4 position : SV_Position; vec2 at : TEXCOORD0; float along : TEXCOORD1; };

SlCorner sl_place(vec2 position : POSITION, vec2 at : TEXCOORD0, float along : TEXCOORD1)
{
    return SlCorner(vec4((sl_to_clip * vec3(position, 1)).xy, 0, 1), (sl_to_texture * vec3(at, 1)).xy, along);
}

vec4 sl_shade(SlCorner pixel) : SV_Target
{
    v_tex_coord = pixel.at;
    v_path_distance = pixel.along;
    v_color_mix = sl_color_mix;
    gl_FragCoord = pixel.position;
#if SL_Y_DOWN
    gl_FragCoord.y = sl_target_height - gl_FragCoord.y;
#endif
    main();
    return gl_FragColor;
}

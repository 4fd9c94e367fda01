"""What the showcase does for a shader whose first picture would say nothing."""

import numpy as np
from showcases import assert_reproduced, given, showcase, values
from studio import assert_picture, middle

PICTURE = '_MainTex ("", 2D) = "" {}'


def test_a_landscape_is_seen_through_a_large_cube(studio):
    body = """float3 ray = normalize(i.world - _WorldSpaceCameraPos);
        float2 tile = floor((i.world - ray * i.world.y / ray.y).xz / 12);
        return ray.y < 0 ? float4(frac((tile.x + tile.y) / 2) * 2, 0.6, 0, 1) : float4(0, 0.6, 1, 1);"""
    picture = showcase(studio, path := studio.shader(body))
    assert float(given(studio, "--mesh-scale")[0]) >= 50
    assert (picture[..., 1] == 153).all()  # no background is left
    assert {0, 255} <= set(picture[-8:, :, 0].flat)
    assert_reproduced(studio, path, picture)


def test_a_filter_at_rest_is_moved(studio):
    body = "return pow(tex2D(_MainTex, i.uv), _Curve);"
    properties = PICTURE + '_Curve ("", Float) = 1'
    showcase(studio, studio.shader(body, "sampler2D _MainTex; float _Curve;", properties=properties))
    assert values(studio) == {"_Curve": "3"}


def test_an_array_gets_points_on_a_ring(studio):
    body = "float near = 1; for (int n = 0; n < 4; n++) near = min(near, distance(i.uv, _Points[n])); return near;"
    picture = showcase(studio, studio.shader(body, "float2 _Points[4];"), mesh="screen", size=1)
    assert_picture(picture[..., :3], 0.4)


def test_a_projector_gets_its_matrix(studio):
    body = "return float4(mul(unity_Projector, float4(i.world, 1)).xyz, 1);"
    picture = showcase(studio, studio.shader(body, "float4x4 unity_Projector;"), mesh="screen", size=1)
    assert_picture(picture, (0.5, 0.5, 0.5))


def test_a_stencil_test_passes_in_discs(studio):
    path = studio.shader("return float4(0, 1, 0, 1);", "", "Stencil { Ref [_Ref] Comp Equal }", '_Ref ("", Float) = 2')
    picture = showcase(studio, path)
    assert_picture(picture[11:13, 11:13], (0, 1, 0))  # a disc's centre is at 3/8 of the picture
    assert_picture(middle(picture), (0.15, 0.15, 0.15))
    assert_reproduced(studio, path, picture)


def test_black_gets_a_pale_background(studio):
    picture = showcase(studio, studio.shader("return float4(0, 0, 0, 1);"))
    assert_picture(middle(picture), (0, 0, 0))
    assert_picture(picture[0, 0], np.array([0x9A, 0xA3, 0xB0]) / 255)


def test_a_chain_that_needs_float_targets_is_warned_of(studio):
    code = "sampler2D _MainTex; float _Gain;"
    body = "return tex2D(_MainTex, i.uv) * _Gain;"
    path = studio.shader(body, code, properties=PICTURE)
    for gain, floats, is_warned in ((8, False, True), (8, True, False), (0.5, False, False)):
        showcase(studio, path, blits=[f"0 _Gain={gain}", f"0 _Gain={1 / gain}"], texture="uv", floats=floats)
        assert ("approximate" in studio.codes) == is_warned


def test_an_effects_buffer_gets_the_picture(studio):
    body = "return float4(tex2D(_MainTex, i.uv).rgb * tex2D(_BackBuffer, i.uv).gbr, 1);"
    path = studio.shader(body, "sampler2D _MainTex, _BackBuffer;", properties=PICTURE)
    assert_picture(showcase(studio, path, stage="effect", texture="1,0.6,0.2"), (0.6, 0.12, 0.2))


def test_a_typed_chain_is_warned_of_too(studio):
    path = studio.shader("return tex2D(_MainTex, i.uv) * _Gain;", "sampler2D _MainTex; float _Gain;")
    studio.render(path, size=8, blits=["0 _Gain=8", "0 _Gain=0.125"], texture="uv")
    assert "float targets" in studio.message("approximate").message


def test_a_ray_marched_ball_is_seen_from_outside(studio):
    body = """float3 at = i.world, ray = normalize(i.world - _WorldSpaceCameraPos);
        for (int n = 0; n < 40; n++) at += ray * max(length(at) - 1, 0);
        return length(at) < 1.01 ? float4(1, at.y / 2 + 0.5, 0, 1) : float4(0, 0, 1, 1);"""
    picture = showcase(studio, studio.shader(body))
    assert middle(picture)[..., 0].min() == 255
    assert (picture[..., 2] == 255).any()  # there is room around it


def test_a_marched_ball_that_a_small_cube_would_cut_gets_a_larger_one(studio):
    body = """float3 at = i.world, ray = normalize(i.world - _WorldSpaceCameraPos);
        for (int n = 0; n < 40; n++) at += ray * max(length(at) - 2, 0);
        clip(2.01 - length(at));
        return float4(frac(at * 2), 1);"""
    showcase(studio, studio.shader(body))
    assert float(given(studio, "--mesh-scale")[0]) > 4


def test_a_detail_map_in_texels_is_tiled_by_its_size(studio):
    code = "sampler2D _Detail; float4 _Detail_TexelSize, _Detail_ST;"
    body = "return tex2D(_Detail, i.uv * _Detail_ST.xy * _Detail_TexelSize.xy);"
    picture = showcase(studio, studio.shader(body, code, properties='_Detail ("", 2D) = "gray" {}'))
    assert values(studio)["_Detail_ST"] == "256,256,0,0"
    assert picture[12:20, 12:20, 0].std() > 5


def test_a_colour_by_distance_is_on_a_receding_plane(studio):
    picture = showcase(studio, studio.shader("return float4(distance(i.world, _WorldSpaceCameraPos) / 20, 0, 0, 1);"))
    assert given(studio, "--mesh") == ["plane"]
    assert (np.diff(picture[14:28, 16, 0].astype(int)) < 0).all()


def test_a_thin_drawing_stays_on_its_quad(studio):
    showcase(studio, studio.shader("return abs(length(i.uv - 0.5) - 0.1) < 0.008;"))
    assert given(studio, "--mesh") == ["quad"]


def test_a_keyword_that_no_property_switches_is_tried(studio):
    body = "\n#if RED\nreturn float4(i.uv.x, 0, 0, 1);\n#endif\nreturn i.uv.x;"
    picture = showcase(studio, studio.shader(body, "\n#pragma shader_feature RED\n"), mesh="screen", size=1)
    assert_picture(picture, (0.5, 0, 0))


def test_an_offset_in_texels_is_whole_and_a_declared_value_is_left(studio):
    code = "sampler2D _MainTex; float4 _MainTex_TexelSize; float2 _Offset, _Seed = 0.3;"
    body = "return tex2D(_MainTex, i.uv + _Offset * _MainTex_TexelSize.xy).bgra + _Seed.x;"
    showcase(studio, studio.shader(body, code, properties=PICTURE), stage="effect")
    assert values(studio) == {"_Offset": "2,2"}


def test_a_threshold_that_everything_passes_is_moved(studio):
    properties = '_Edge ("", Range(0, 40)) = 0.01'
    body = "return step(_Edge, 1 / distance(i.uv, 0.5)) * float4(i.uv, 1, 1);"
    picture = showcase(studio, studio.shader(body, "float _Edge;", properties=properties))
    assert float(values(studio)["_Edge"]) > 2
    assert_picture(picture[4:6, 4:6], (0, 0, 0))


def test_a_premultiplied_blend_gets_an_image_that_is_black_where_it_is_clear(studio):
    state, tags = "Blend One OneMinusSrcAlpha ZWrite Off", '"Queue" = "Transparent"'
    for body, image in (("return c;", "spots"), ("return float4(c.rgb * c.a, c.a);", "dots")):
        body = f"float4 c = tex2D(_MainTex, i.uv); {body}"
        showcase(studio, studio.shader(body, "sampler2D _MainTex;", state, PICTURE, tags))
        assert values(studio) == {"_MainTex": image}


def test_a_sprite_whose_alpha_is_apart_gets_its_shape(studio):
    body = "return float4(tex2D(_MainTex, i.uv).rgb, tex2D(_AlphaTex, i.uv).r);"
    properties = f'[PerRendererData] {PICTURE} _AlphaTex ("", 2D) = "white" {{}}'
    path = studio.shader(body, "sampler2D _MainTex, _AlphaTex;", "Blend SrcAlpha OneMinusSrcAlpha", properties)
    assert_picture(showcase(studio, path)[:3], (0.15, 0.15, 0.15))
    assert values(studio) == {"_AlphaTex": "silhouette"}


def test_a_slow_dissolve_is_shown_much_later(studio):
    picture = showcase(studio, studio.shader("clip(i.uv.x - _Time.x + 0.1); return float4(i.uv, 1, 1);"), mesh="screen")
    assert given(studio, "--time") == ["10"]
    assert_picture(picture[:, :12], (0.15, 0.15, 0.15))
    assert (picture[:, 14:, 2] == 255).all()


def test_a_rim_that_floods_it_is_narrowed(studio):
    body = """float3 n = normalize(i.normal); float rim = 1 - dot(n, normalize(_WorldSpaceCameraPos - i.world));
        return saturate(dot(n, _WorldSpaceLightPos0.xyz)) * float4(1, 0, 0, 1) + 3 * pow(rim, _Power);"""
    path = studio.shader(
        body, "float _Power;", 'Tags { "LightMode" = "ForwardBase" }', '_Power ("", Range(0, 8)) = 0.1'
    )
    assert middle(showcase(studio, path))[..., 1].max() == 0

"""The mesh and the company that the showcase gives a shader whose work a lone ball or a flat face would hide."""

import numpy as np
import pytest
from projects import CUBE, document, game_object, shown
from showcases import assert_reproduced, given, showcase, values
from studio import assert_picture, middle, unity_pass

FORWARD = 'Tags { "LightMode" = "ForwardBase" }'
DIFFUSE = "float3 n = normalize(i.normal), l = _WorldSpaceLightPos0.xyz; float lit = saturate(dot(n, l));"
HALF_WAY = "normalize(l + normalize(_WorldSpaceCameraPos - i.world))"
COLOR = '_Color ("", Color) = (1, 1, 1, 1)'


def on_a_cube(game, body, *documents):
    path = game.studio.shader(body, "float4 _Color;", FORWARD, COLOR, name="Game/Assets/lit.shader")
    material = game.material("lit", 0.5, 0.1, 0, shader=game.pointer(path))
    game.scene(game_object(10, *shown(material, mesh=CUBE)), *documents)
    return showcase(game.studio, path, size=64)


@pytest.mark.parametrize(("gloss", "mesh"), [(0, "cube"), (1, "sphere")])
def test_a_highlight_that_misses_a_cube_is_shown_on_a_ball(game, gloss, mesh):
    picture = on_a_cube(game, f"{DIFFUSE} return _Color * lit + {gloss} * pow(saturate(dot(n, {HALF_WAY})), 60);")
    assert given(game.studio, "--mesh") == [mesh]
    assert (picture[..., 2].max() > 240) == bool(gloss)


@pytest.mark.parametrize(("fog", "stage"), [(0, "object"), (1, "backdrop")])
def test_fog_of_its_own_is_shown_where_its_scene_has_some(game, fog, stage):
    body = f"{DIFFUSE} return lerp(_Color * lit, unity_FogColor, 0.5);"
    on_a_cube(game, body, document("RenderSettings", 2, m_Fog=fog))
    assert given(game.studio, "--stage") == [stage]
    assert any(each.startswith("fog") for each in given(game.studio, "--add")) == bool(fog)


def test_an_extrusion_takes_a_cube_apart(studio):
    source = """Shader "a" { Properties { _Amount ("", Float) = 0.1 } SubShader { CGPROGRAM
        #pragma surface surf Lambert vertex:vert
        float _Amount; struct Input { float2 uv_MainTex; };
        void vert(inout appdata_full v) { v.vertex.xyz += v.normal * _Amount; }
        void surf(Input i, inout SurfaceOutput o) { o.Albedo = float3(1, 0.5, 0); }
        ENDCG } }"""
    picture = showcase(studio, path := studio.write("a.shader", source))
    assert given(studio, "--mesh") == ["cube"]
    assert_reproduced(studio, path, picture)


def test_curvature_is_shown_on_a_torus(studio):
    body = "return 0.5 + 0.1 * dot(ddx(normalize(i.normal)), ddx(i.world)) / dot(ddx(i.world), ddx(i.world));"
    picture = showcase(studio, studio.shader(body))
    assert given(studio, "--mesh") == ["torus"]
    assert_picture(picture[15:17, 15:17], (0.15, 0.15, 0.15))  # its hole


def test_a_torus_has_the_stated_radii(studio):
    body = "return float4(length(float2(length(i.world.xz) - 0.35, i.world.y)) * 4, dot(i.normal, i.normal), 0, 1);"
    picture = studio.render(studio.shader(body), size=32, mesh="torus", msaa=1)
    assert_picture(picture[picture[..., 2] == 0][None], (0.6, 1, 0), tolerance=4)


def test_a_shadow_pass_of_its_own_gets_a_floor(studio):
    caster = unity_pass("return 0;", state='Tags { "LightMode" = "ShadowCaster" }')
    path = studio.shader(f"{DIFFUSE} return float4(lit, 0, 0, 1);", state=FORWARD, before=caster)
    picture = showcase(studio, path)
    floor = picture[-6:][picture[-6:, :, 2] > 0]
    assert floor[:, 2].min() < 0.6 * floor[:, 2].max()
    assert_reproduced(studio, path, picture)
    showcase(studio, path, mesh_scale=3)
    assert "position = [0, -1.5, 0]" in given(studio, "--add")[0]


def test_steps_of_light_fall_on_one_colour(studio):
    body = f"{DIFFUSE} return tex2D(_MainTex, i.uv) * (0.5 + 0.5 * step(_CelEdge, lit));"
    properties = '_MainTex ("", 2D) = "white" {} _CelEdge ("", Float) = 0.3'
    picture = showcase(studio, studio.shader(body, "sampler2D _MainTex; float _CelEdge;", FORWARD, properties))
    albedo = np.array([0xF0, 0xB8, 0x90]) / 255
    assert_picture(picture[12:14, 22:24], albedo)
    assert_picture(picture[19:21, 6:8], albedo / 2)


def test_bounds_that_miss_a_small_mesh_get_a_larger_one(studio):
    picture = showcase(studio, studio.shader("clip(1 - abs(i.world.y)); return float4(i.normal * 0.5 + 0.5, 1);"))
    assert given(studio, "--mesh-scale") == ["4"]
    assert_picture(picture[3:5, 15:17], (0.15, 0.15, 0.15))


def test_grass_gets_a_tuft_on_a_quad(studio):
    body = "float4 c = tex2D(_MainTex, i.uv); clip(c.a - 0.5); return c * (0.5 + 0.5 * abs(i.normal.z));"
    path = studio.shader(
        body, "sampler2D _MainTex;", properties='_MainTex ("", 2D) = "" {}', tags='"RenderType" = "Grass"'
    )
    showcase(studio, path)
    assert (given(studio, "--mesh"), values(studio)) == (["quad"], {"_MainTex": "tuft"})


def test_rays_through_a_volume_meet_solid_shapes(studio):
    body = """float3 at = mul(unity_WorldToObject, float4(i.world, 1)), ray = normalize(i.world - _WorldSpaceCameraPos);
        float most = 0;
        for (int n = 0; n < 32; n++) { at += ray / 20; most = max(most, all(abs(at) < 0.5) * tex3Dlod(_Data, float4(at + 0.5, 0)).r); }
        return float4(most, 0, 0, 1);"""
    picture = showcase(studio, studio.shader(body, "sampler3D _Data;"))
    assert values(studio) == {"_Data": "rings"}
    assert middle(picture)[..., 0].min() > 200
    assert_picture(picture[24:26, 15:17], (0, 0, 0))


@pytest.mark.parametrize(
    ("blend", "queue", "stage"),
    [
        ("SrcAlpha SrcAlpha", "Transparent", "backdrop"),
        ("DstColor Zero", "Geometry", "backdrop"),
        ("One One", "Transparent", "object"),
    ],
)
def test_a_blend_that_tints_is_shown_among_props(studio, blend, queue, stage):
    showcase(studio, studio.shader("return float4(i.uv, 0, 0.6);", state=f"Blend {blend}", tags=f'"Queue" = "{queue}"'))
    assert given(studio, "--stage") == [stage]


def test_a_pass_that_ignores_depth_gets_something_to_hide_behind(studio):
    lit = unity_pass(f"{DIFFUSE} return lit;", state=FORWARD)
    showcase(studio, studio.shader("return float4(0, 0, 0.5, 1);", state="ZTest Always Blend One One", before=lit))
    assert given(studio, "--stage") == ["backdrop"]


WIRES = """Shader "a" { Properties { _WireThickness ("", Range(0, 20)) = %s } SubShader { Pass { CGPROGRAM
    #pragma vertex vert
    #pragma geometry geom
    #pragma fragment frag
    float _WireThickness; struct Corner { float4 place : SV_POSITION; float3 weights : TEXCOORD0; };
    Corner vert(float4 p : POSITION) { Corner made = { UnityObjectToClipPos(p), 0, 0, 0 }; return made; }
    [maxvertexcount(3)] void geom(triangle Corner corners[3], inout TriangleStream<Corner> made) {
        for (int n = 0; n < 3; n++) { corners[n].weights[n] = 1; made.Append(corners[n]); } }
    float4 frag(Corner i) : SV_Target {
        return any(i.weights < fwidth(i.weights) * _WireThickness) ? float4(1, 1, 0, 1) : float4(0, 0, 1, 1); }
    ENDCG } } }"""


@pytest.mark.parametrize(("thickness", "mesh"), [(0.2, "sphere"), (3, "cube")])
def test_wires_that_would_cover_a_ball_are_on_a_cube(studio, thickness, mesh):
    picture = showcase(studio, studio.write("a.shader", WIRES % thickness), size=256)
    assert given(studio, "--mesh") == [mesh]
    wires, faces = ((picture[..., channel] == 255).mean() for channel in (0, 2))
    assert 0 < wires < faces

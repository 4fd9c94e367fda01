"""The options that add to a lone shader's stage."""

import numpy as np
import pytest
from studio import assert_picture, channels, cli, middle, read_png, uv_grid

import shadeloupe
from shadeloupe import InputError

POINTS = """Shader "a" { SubShader { Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
float4 vert(uint id : SV_VertexID, uint instance : SV_InstanceID) : SV_POSITION {
    return float4((id + 0.5) / 2 - 1, ((instance + 0.5) / 2 - 1) * _ProjectionParams.x, 0.5, 1); }
float4 frag() : SV_Target { return 1; }
ENDCG } } }"""


def test_vertices_instances_and_topology(studio):
    path = studio.write("a.shader", POINTS)
    picture = studio.render(path, size=4, vertices=3, instances=2, topology="points", background="black", msaa=1)
    assert (picture[..., 0] // 255).tolist() == [[0, 0, 0, 0], [0, 0, 0, 0], [1, 1, 1, 0], [1, 1, 1, 0]]
    assert "whole number" in studio.failure(path, InputError, vertices="1.5").message


def test_scene_keys_are_added(studio):
    studio.image("art/red é.png", np.full((2, 2, 3), (255, 0, 0)))
    body = "return float4(tex2D(_Left, 0).r, -_WorldSpaceCameraPos.z / 10, _ProjectionParams.z / 100, 1);"
    path = studio.shader(body, "sampler2D _Left;", name="art/a.shader")
    keys = ["globals._Left = 'red é.png'", "camera.position = [0, 0, -2]", "camera = { far = 40 }"]
    assert_picture(middle(studio.render(path, size=8, add=keys)), (1, 0.2, 0.4))
    assert_picture(middle(studio.render(path, size=8, add=keys, zoom=0.5)), (1, 0.4, 0.4))
    wall = "[[object]]\nmesh = 'screen'\nposition = [0, 0, -1]\nshader = 'Unlit/Color'\nset = { _Color = 'blue' }"
    assert cli("render", path, "--size", 8, "--add", wall, "-o", "a.png").exit_code == 0
    assert_picture(read_png("a.png"), (0, 0, 1))


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("fog = {", "not TOML"),
        ("fogg = 1", "unknown key"),
        ("pipeline = 'urp'", "'pipeline' cannot"),
        ("fog.density = { keys = [[0, 1], [1, 2]] }", "keyframes"),
    ],
)
def test_a_bad_addition_is_named(studio, text, said):
    found = studio.failure(studio.shader("return 1;"), InputError, add=[text])
    assert (said in found.message, found.file) == (True, "--add")


def test_an_added_update_has_the_clock_and_the_shaders_values(studio):
    body = "return float4(tex2D(_MainTex, i.uv).r + _Step, _Tick / 10, _Now, 1);"
    path = studio.shader(body, "sampler2D _MainTex; float _Step, _Tick, _Now;")
    update = "update = [{ shader = 'test.shader', targets = ['state'], clock = { _Tick = 'ticks', _Now = 'seconds' } }]"
    keys = ["update_rate = 10", "texture = [{ name = 'state', size = [2, 2] }]", update]
    options = {"add": keys, "set": {"_Step": 0.1}, "texture": "@state", "blits": ["copy"], "time": 0.45}
    assert_picture(studio.render(path, **options), (0.5, 0.4, 0.4))


def test_an_effect_is_compared_with_its_picture(studio):
    u, _ = uv_grid(12)
    studio.image("shot.png", np.round(channels(u, 0, 0) * 255))
    path = studio.shader("return tex2D(_MainTex, i.uv).grba;", "sampler2D _MainTex;")
    picture, coarse = studio.render(path, texture="shot.png", compare=3), np.repeat(u[:, 1::3], 3, 1)
    assert_picture(picture[:, :5], channels(coarse, 0, 0)[:, :5])
    assert_picture(picture[:, 5:7], (1, 1, 1))
    assert_picture(picture[:, 7:], channels(0, coarse, 0)[:, 7:])


def test_a_blits_corners_are_numbered(studio):
    path = studio.shader("return i.world.z;", state="ZTest Always")
    u, v = uv_grid(8)
    picture = studio.render(path, size=8, texture="black", blits=["0 corners=0,0.6,0.8,0.2"])
    assert_picture(picture, channels(0.6 * u + 0.2 * v))
    assert "four numbers" in studio.failure(path, InputError, blits=["0 corners=1"]).message


def test_the_sample_buffers_fit_a_struct(studio):
    kernel = """#pragma kernel Copy
        struct Corner { float3 position; float2 uv; float3 normal; }; struct Face { Corner corners[3]; uint number; };
        StructuredBuffer<Face> _Faces; StructuredBuffer<float4x4> _Places; RWStructuredBuffer<float4> _Out;
        [numthreads(256, 1, 1)] void Copy(uint n : SV_DispatchThreadID) {
            Corner a = _Faces[n].corners[0], b = _Faces[n].corners[1], c = _Faces[n].corners[2];
            float facing = dot(cross(b.position - a.position, c.position - a.position), a.normal);
            _Out[n] = float4(length(c.position), facing > 0, _Faces[n].number, length(mul(_Places[n], float4(0, 0, 0, 1)).xyz)); }"""
    given = {"_Faces": "triangles", "_Places": "points", "_Out": np.zeros((256, 4), "f4")}
    found = shadeloupe.dispatch(studio.write("a.compute", kernel), "Copy", groups=(1, 1, 1), set=given)["_Out"]
    np.testing.assert_allclose(found[:, :3], channels(0.5, 1, 3 * np.arange(256)), atol=1e-6)
    assert found[:, 3].min() < 0.5 < 3.9 < found[:, 3].max() <= 4


TERRAIN = """Shader "a" { SubShader { CGPROGRAM
#pragma surface surf Lambert vertex:SplatmapVert noambient
#include "TerrainSplatmapCommon.cginc"
void surf(Input i, inout SurfaceOutput o) {
    half4 shares; half weight; fixed4 mixed; SplatmapMix(i, shares, weight, mixed, o.Normal); o.Emission = mixed.rgb; }
ENDCG } }"""


def test_a_terrains_layers_can_be_set(studio):
    path = studio.write("a.shader", TERRAIN)
    layers = {"_Control": "#40bf0000", "_Splat0": "red", "_Splat1": "blue"}
    assert_picture(studio.screen(path, set=layers), (0.25, 0, 0.75))
    assert studio.failure(path, InputError, set={"_Splat9": "red"}).code == "unknown-name"


@pytest.mark.parametrize(
    ("options", "is_replaced"),
    [
        ({"set": {"_MainTex": "checker"}}, True),
        ({"blits": ["0", "0 _MainTex=@0"]}, True),
        ({"set": {"_MainTex": "checker"}, "compare": 1, "texture": "uv"}, True),
        ({"set": {"_MainTex": "checker"}, "compare": 1}, False),
        ({"texture": "checker"}, False),
    ],
)
def test_a_main_texture_that_a_blit_replaces_is_named(studio, options, is_replaced):
    path = studio.shader(
        "return 1 - tex2D(_MainTex, i.uv);", "sampler2D _MainTex;", properties='_MainTex ("", 2D) = "" {}'
    )
    studio.render(path, size=8, stage="effect", **options)
    assert [each.subject for each in studio.messages if each.code == "unused"] == ["_MainTex"] * is_replaced

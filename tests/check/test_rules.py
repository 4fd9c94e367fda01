"""Each code has a shader that triggers it, and a near miss that does not."""

import json

import numpy as np
import pytest
from studio import cli

from shadeloupe.effects import FOLDER

LIT = 'Tags { "LightMode" = "ForwardBase" }'
BLENDED = {"state": "Blend SrcAlpha OneMinusSrcAlpha ZWrite Off", "tags": '"Queue" = "Transparent"'}
GLOSS = '_Gloss ("", Float) = 1'
PREMULTIPLIES = "float4 c = i.color; c.rgb *= c.a; return c;"
FRESNEL = "float f = 1 - dot(normalize(i.world), normalize(i.normal)); return pow({}, 2.5);"

SOURCE_RULES = {
    "pow-negative-base": ({"body": FRESNEL.format("f")}, {"body": FRESNEL.format("saturate(f)")}),
    "implicit-truncation": (
        {"body": "float2 v = i.color; return v.x;"},
        {"body": "float2 v = i.color.xy; return v.x;"},
    ),
    "double-alpha": (
        {"body": PREMULTIPLIES, **BLENDED},
        {"body": PREMULTIPLIES, **BLENDED, "state": "Blend One OneMinusSrcAlpha ZWrite Off"},
    ),
    "blend-in-opaque-queue": ({"body": "return 1;", **BLENDED, "tags": ""}, {"body": "return 1;", **BLENDED}),
    "blend-writes-depth": (
        {"body": "return 1;", **BLENDED, "state": "Blend One One"},
        {"body": "return 1;", **BLENDED, "state": "Blend One Zero"},
    ),
    "lighting-without-lightmode": (
        {"body": "return _WorldSpaceLightPos0;"},
        {"body": "return _WorldSpaceLightPos0;", "state": LIT},
    ),
    "unnormalized-normal": (
        {"body": "float3 n = i.normal; return dot(n, i.world);"},
        {"body": "float3 n = i.normal; n = normalize(n); return dot(n, i.world);"},
    ),
    "property-mismatch": (
        {"body": "return _Glos;", "code": "float _Glos;", "properties": GLOSS},
        {"body": "return _Gloss;", "code": "float _Gloss;", "properties": GLOSS},
    ),
    "ignored-initializer": (
        {"body": "return k;", "code": "float k = 2;"},
        {"body": "return k;", "code": "static float k = 2;"},
    ),
}
TINT = {"code": "float4 _Tint;", "properties": '_Tint ("", Color) = (0.5, 0.3, 0.2, 1)'}
UNITY_CONDITIONS = {
    "nan-output": ({"body": "return sqrt(i.uv.x - 0.5);"}, {"body": "return sqrt(abs(i.uv.x - 0.5));"}),
    "time-precision": (
        {"body": "return frac((i.uv.x + _Time.y) * 8);"},
        {"body": "return frac((i.uv.x + frac(_Time.y)) * 8);"},
    ),
    "half-precision": (
        {"body": "half x = i.uv.x + _Time.y; return frac(x * 4);"},
        {"body": "float x = i.uv.x + _Time.y; half c = frac(x * 4); return c;"},
    ),
    "color-space-dependent": ({"body": "return float4(0.5, 0.3, 0.2, 1);"}, {"body": "return _Tint;", **TINT}),
}
NEIGHBOURS = "texture2D(u_texture, v_tex_coord + vec2({0}, 0.0)) + texture2D(u_texture, v_tex_coord - vec2({0}, 0.0))"
SPRITE_CONDITIONS = {
    "not-premultiplied": (
        "vec4(1.0, 0.0, 0.0, SKDefaultShading().a)",
        "vec4(1.0, 0.0, 0.0, 1.0) * SKDefaultShading().a",
    ),
    "ignores-node-alpha": ("texture2D(u_texture, v_tex_coord)", "texture2D(u_texture, v_tex_coord) * v_color_mix"),
    "atlas-dependent": ("SKDefaultShading() * v_tex_coord.x", "SKDefaultShading() * 0.5"),
    "clipped-at-edge": (f"({NEIGHBOURS.format(0.03)}) * 0.5", f"({NEIGHBOURS.format(0.03)}) * SKDefaultShading().a"),
}


def found(code, *arguments):
    entries = [each for each in json.loads(cli("check", "--json", *arguments).stdout) if each["code"] == code]
    assert all(each["hint"] and each["message"] for each in entries)
    return entries


@pytest.mark.parametrize("code", SOURCE_RULES)
def test_a_source_rule(studio, code):
    wrong, right = SOURCE_RULES[code]
    assert found(code, studio.shader(**wrong))[0]["line"] > 0
    assert not found(code, studio.shader(**right))


@pytest.mark.parametrize("code", UNITY_CONDITIONS)
def test_a_condition_of_unity(studio, code):
    wrong, right = UNITY_CONDITIONS[code]
    assert not found(code, studio.shader(**wrong))
    assert found(code, "test.shader", "--conditions", "--size", 256)[0]["line"] > 0
    assert not found(code, studio.shader(**right), "--conditions", "--size", 256)


@pytest.mark.parametrize("code", SPRITE_CONDITIONS)
def test_a_condition_of_spritekit(studio, tmp_path, code):
    wrong, right = SPRITE_CONDITIONS[code]
    assert found(code, studio.fsh(f"gl_FragColor = {wrong};"), "--pictures", "seen")
    assert (tmp_path / f"seen/test.fsh.{code}.png").exists()
    assert not found(code, studio.fsh(f"gl_FragColor = {right};"), "--conditions")


def test_metal_scope(studio):
    wrong = studio.fsh("gl_FragColor = vec4(pulse());", "float pulse() { return sin(u_time); }")
    assert found("metal-scope", wrong)[0]["line"] == 1
    assert not found("metal-scope", studio.fsh("gl_FragColor = vec4(f(u_time));", "float f(float t) { return t; }"))


def test_uninitialized_output(studio, tmp_path):
    assert not found("uninitialized-output", studio.shader("return i.color;"))
    studio.write("test.shader", (tmp_path / "test.shader").read_text().replace("o.color = v.color;", ""))
    assert "o.color" in found("uninitialized-output", "test.shader")[0]["message"]


def test_a_property_of_another_type(studio):
    path = studio.shader("return _Gloss;", "float4 _Gloss;", properties=GLOSS)
    assert "float4" in found("property-mismatch", path)[0]["message"]


def test_not_in_urp(studio):
    assert found("not-in-urp", studio.shader("return 1;", state=LIT), "--pipeline", "urp")
    assert not found("not-in-urp", "test.shader")
    assert not found("not-in-urp", studio.shader("return 1;"), "--pipeline", "urp")


@pytest.mark.parametrize(("clear", "count"), [((255, 255, 255, 0), 1), ((200, 0, 0, 0), 0)])
def test_alpha_halo(studio, clear, count):
    art = np.full((8, 8, 4), clear)
    art[2:6, 2:6] = (200, 0, 0, 255)
    shader = studio.shader(
        "return tex2D(_MainTex, i.uv);", "sampler2D _MainTex;", properties='_MainTex ("", 2D) = "" {}', **BLENDED
    )
    assert len(found("alpha-halo", shader, "--texture", studio.image("art.png", art))) == count
    assert len(found("alpha-halo", "art.png")) == count


def test_rules_read_code_and_not_comments(studio):
    path = studio.shader("/* return pow(1 - dot(i.normal, i.world), 2.5) * _LightColor0; */ return 1;")
    assert json.loads(cli("check", path, "--json").stdout) == []


def test_the_library_is_clean(studio):
    result = cli("check", FOLDER, "--strict", "--json")
    assert (json.loads(result.stdout), result.exit_code) == ([], 0)


def test_the_manual_explains_every_code():
    page = (FOLDER.parents[2] / "docs/checks.md").read_text("utf-8")
    others = ("metal-scope", "uninitialized-output", "not-in-urp", "alpha-halo")
    for code in (*SOURCE_RULES, *UNITY_CONDITIONS, *SPRITE_CONDITIONS, *others):
        assert f"| `{code}` |" in page


def test_a_property_makes_up_for_an_initialiser_and_a_mask_is_no_blending(studio):
    path = studio.shader("return _Level;", "float _Level = 1;", "Blend Zero One", '_Level ("", Float) = 1')
    assert cli("check", path, "--json").stdout.strip() == "[]"

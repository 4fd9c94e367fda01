"""Built-in values, properties, keywords and colour space."""

import numpy as np
import pytest
from studio import FRONT, assert_picture, channels, gamma, linear, middle, thing, uv_grid

import shadeloupe

T = 2.5


def test_uv_starts_at_the_bottom_left(each):
    assert_picture(
        each.screen(each.shader("return float4(i.uv, i.screen.xy / i.screen.w);"), (12, 6)),
        channels(*uv_grid(12, 6), uv_grid(12, 6)[0]),
        1,
    )


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("_Time", (T / 20, T, 2 * T, 3 * T)),
        ("_SinTime", np.sin(np.array([1 / 8, 1 / 4, 1 / 2, 1]) * T)),
        ("_CosTime", np.cos(np.array([1 / 8, 1 / 4, 1 / 2, 1]) * T)),
        ("unity_DeltaTime", (0.05, 20, 0.05, 20)),
        ("_ScreenParams", (8, 4, 1.125, 1.25)),
        ("_ProjectionParams", (-1, 0.5, 50, 0.02)),
        ("_ZBufferParams", (99, 1, 1.98, 0.02)),
        ("float4(_WorldSpaceCameraPos, unity_OrthoParams.w)", (1, 2, -3, 0)),
        ("_WorldSpaceLightPos0", (0.3214, 0.7660, -0.5567, 0)),
        ("_LightColor0.rgbr", (1, 244 / 255, 214 / 255, 1)),
        ("UNITY_MATRIX_P._11_22_33_34", (0.5, -1, 0.5 / 49.5, 25 / 49.5)),
        ("unity_CameraProjection._11_22_33_43", (0.5, 1, -50.5 / 49.5, -1)),
        ("mul(UNITY_MATRIX_V, float4(1, 3, 2, 1))", (0, 1, -5, 1)),
        ("mul(unity_WorldToCamera, float4(1, 3, 2, 1))", (0, 1, 5, 1)),
    ],
)
def test_built_in_values(each, name, expected):
    camera = "[camera]\nposition = [1, 2, -3]\nfov = 90\nnear = 0.5\nfar = 50\n"
    path = each.shader(f"return {name};", "float4 _LightColor0;")
    picture = each.scene(camera + thing(path, "screen"), (8, 4), time=T, fps=20, floats=True, background="transparent")
    np.testing.assert_allclose(picture[0, 0], expected, rtol=2e-3, atol=2e-4)


def test_euler_angles_go_z_then_x_then_y(studio):
    path = studio.shader("return mul(unity_ObjectToWorld, float4(1, 0, 0, 0)) * 0.5 + 0.5;")
    # Z takes +X to +Y, X takes that to +Z, and Y takes that to +X.
    assert_picture(middle(studio.scene(FRONT + thing(path, "sphere", rotation=[90, 90, 90]))), (1, 0.5, 0.5))
    assert_picture(middle(studio.scene(FRONT + thing(path, "sphere", rotation=[0, 90, 0]))), (0.5, 0.5, 0))


@pytest.mark.parametrize(
    ("declared", "given", "in_gamma", "in_linear"),
    [
        ('_P ("", Color) = (0.5, 0.2, 1, 0.5)', None, (0.5, 0.2, 1, 0.5), (*linear([0.5, 0.2, 1]), 0.5)),
        ('_P ("", Color) = (0, 0, 0, 0)', "#ff8000", (1, 128 / 255, 0, 1), (1, linear(128 / 255), 0, 1)),
        ('_P ("", Color) = (2, 2, 2, 1)', None, (2, 2, 2, 1), (*[2**2.2] * 3, 1)),
        ('[HDR] _P ("", Color) = (2, 0.5, 0, 1)', None, (2, 0.5, 0, 1), (2, 0.5, 0, 1)),
        ('_P ("", Vector) = (1, 1, 1, 1)', "0.5,0.25", (0.5, 0.25, 0, 0), (0.5, 0.25, 0, 0)),
        ('[Gamma] _P ("", Range(0, 0.1)) = 0.5', None, (0.5, 0, 0, 0), (linear(0.5), 0, 0, 0)),
    ],
)
def test_properties_in_each_colour_space(each, declared, given, in_gamma, in_linear):
    for space, expected in (("gamma", in_gamma), ("linear", in_linear)):
        value = each.value(
            "return _P;", "float4 _P;", properties=declared, color_space=space, set=given and {"_P": given}
        )
        np.testing.assert_allclose(value, expected, rtol=2e-3)


def test_a_linear_project_blends_in_linear_and_encodes_at_the_end(each):
    path = each.shader("return float4(1, 0.2, 0, 0.5);", state="Blend SrcAlpha OneMinusSrcAlpha")
    expected = gamma((np.array([1, 0.2, 0]) + linear(0.5)) / 2)
    assert_picture(each.screen(path, color_space="linear", background=(0.5, 0.5, 0.5)), expected)
    assert_picture(
        each.screen(path, color_space="linear", background="transparent"), (*gamma(np.array([1, 0.2, 0])), 0.5)
    )


VARIANTS = """
#pragma multi_compile A B
#pragma shader_feature _GLOW_ON
#pragma shader_feature_local _MODE_ONE _MODE_TWO_WORDS
#pragma multi_compile __ C
float4 on() { float4 r = 0;
#ifdef B
r.x = 1;
#endif
#if _GLOW_ON
r.y = 1;
#endif
#if defined(_MODE_TWO_WORDS)
r.z = 1;
#endif
#if defined(C) || defined(UNDECLARED)
r.w = 1;
#endif
return r; }"""


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, [0, 0, 0, 0]),
        ({"keywords": ["B", "C"]}, [1, 0, 0, 1]),
        ({"set": {"_Glow": 1, "_Mode": 1}}, [0, 1, 1, 0]),
        ({"keywords": ["UNDECLARED"]}, [0, 0, 0, 0]),
    ],
)
def test_keywords(studio, options, expected):
    properties = '[Toggle] _Glow ("", Float) = 0 [KeywordEnum(One, Two words)] _Mode ("", Float) = 0'
    assert studio.value("return on();", VARIANTS, properties=properties, **options).tolist() == expected
    assert ("keyword" in studio.codes) == ("UNDECLARED" in options.get("keywords", ()))


def test_a_packages_toggle_sets_its_keyword(studio):
    code = "#pragma shader_feature RIM\n#pragma shader_feature GLOW\n"
    body = "float4 on = 0;\n#ifdef RIM\non.x = 1;\n#endif\n#ifdef GLOW\non.y = 1;\n#endif\nreturn on;"
    properties = '[ThryToggle(RIM, true)] _Rim ("", Float) = 1 [SubToggle(Group, GLOW)] _Glow ("", Float) = 0'
    assert studio.value(body, code, properties=properties)[:2].tolist() == [1, 0]
    assert studio.value(body, code, properties=properties, set={"_Rim": 0, "_Glow": 1})[:2].tolist() == [0, 1]


def test_globals_hold_arrays_and_matrices_and_a_property_hides_one(each):
    code = "float _List[3]; float4 _Points[2]; float4x4 _M; float _Own;"
    path = each.shader(
        "return float4(_List[2], _Points[1].y, mul(_M, float4(0, 0, 0, 1)).x, _Own);",
        code,
        properties='_Own ("", Float) = 0.5',
    )
    given = "_List = [1, 2, 3]\n_Points = [[1, 2], [3, 4]]\n_Own = 9\n_M = [[1, 0, 0, 7], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0, 1]]\n"
    picture = each.scene("[globals]\n" + given + thing(path, "screen"), floats=True, background="transparent")
    assert picture[0, 0].tolist() == [3, 4, 7, 0.5]
    assert "hides" in each.message("unused").message


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"_Colour": 1}, "did you mean '_Color'"),
        ({"_Color": 0.5}, "takes a colour"),
        ({"_Color": "rde"}, "did you mean 'red'"),
    ],
)
def test_bad_values(studio, given, words):
    assert words in str(studio.failure(studio.solid("a.shader"), shadeloupe.InputError, set=given))


def test_a_flat_picture_names_its_likely_causes(studio):
    properties = '_MainTex ("", 2D) = "white" {} _Dir ("", Vector) = (0, 0, 0, 0)'
    path = studio.shader(
        "return tex2D(_MainTex, i.uv) * _Dir * _Wind;", "sampler2D _MainTex; float4 _Dir, _Wind;", properties=properties
    )
    studio.screen(path)
    for cause in ("_MainTex is its default texture", "_Dir is zero", "nothing sets _Wind"):
        assert cause in studio.message("flat").message


@pytest.mark.parametrize(
    ("mode", "shown"),
    [
        ("linear", lambda z: (10 - z) / 8),
        ("exp", lambda z: np.exp(-0.2 * z)),
        ("exp2", lambda z: np.exp(-((0.2 * z) ** 2))),
    ],
)
def test_fog(each, mode, shown):
    fog = (
        f'[fog]\nmode = "{mode}"\ncolor = "blue"\ndensity = 0.2\nstart = 2\nend = 10\n[camera]\nposition = [0, 0, -5]\n'
    )
    through = shown((5 - 0.3) * 1000 / 999.7)  # fog counts from the near plane
    assert_picture(
        each.scene(fog + thing("Unlit/Color", scale=20, set='{ _Color = "red" }')), (through, 0, 1 - through)
    )


def test_a_value_that_an_include_declares_is_used(studio):
    given = {"unity_Lightmap": "red", "unity_LightmapST": (2, 3, 4, 5)}
    found = studio.value("return unity_Lightmap.Sample(samplerunity_Lightmap, 0) * unity_LightmapST;", set=given)
    np.testing.assert_allclose(found, (2, 0, 0, 5))
    assert "unused" not in studio.codes
    studio.value("return 1;", "\n#if 0\nfloat4 a = unity_Lightmap[0] * unity_LightmapST;\n#endif\n", set=given)
    assert studio.codes.count("unused") == 2

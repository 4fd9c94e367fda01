from pathlib import Path

import numpy as np
import pytest
from studio import assert_picture, channels, gamma, linear, thing, uv_grid

from shadeloupe.assets import cubemaps
from shadeloupe.assets.pictures import WRITERS

CORNERS = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (128, 128, 128)]])
MAIN = '_MainTex ("", 2D) = "white" {}'


def textured(studio, body="return tex2D(_MainTex, TRANSFORM_TEX(i.uv, _MainTex));", properties=MAIN):
    return studio.shader(body, "sampler2D _MainTex; float4 _MainTex_ST, _MainTex_TexelSize;", properties=properties)


def test_a_texture_is_upright_and_tiles(each):
    image = each.image("t.png", CORNERS)
    assert_picture(each.screen(textured(each), 2, texture=image), CORNERS / 255, 0)
    tiled = each.screen(textured(each), 4, set={"_MainTex": image, "_MainTex_ST": "2,2,0.5,0"})
    assert_picture(tiled, np.tile(CORNERS[:, ::-1], (2, 2, 1)) / 255, 0)


def test_texel_size(studio):
    path = textured(studio, "return _MainTex_TexelSize;")
    picture = studio.screen(path, floats=True, background="transparent", texture=np.zeros((4, 8, 3), np.uint8))
    assert picture[0, 0].tolist() == [1 / 8, 1 / 4, 8, 4]


@pytest.mark.parametrize(("space", "grey"), [("gamma", 0.5), ("linear", gamma(0.5))])
def test_mip_levels_average_in_the_working_space(each, space, grey):
    image = each.image("t.png", np.indices((64, 64)).sum(0) % 2 * 255)
    assert_picture(each.screen(textured(each), 3, texture=image, color_space=space), [grey] * 3)


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        ("white", (1, 1, 1, 1)),
        ("black", (0, 0, 0, 0)),
        ("red", (1, 0, 0, 0)),
        ("bump", (0.5, 0.5, 1, 1)),
        ("", (*linear([0.5] * 3), 0.5)),
    ],
)
def test_default_textures(each, name, expected):
    value = each.value(
        "return tex2D(_T, i.uv);", "sampler2D _T;", properties=f'_T ("", 2D) = "{name}" {{}}', color_space="linear"
    )
    np.testing.assert_allclose(value, expected, atol=2e-3)


def test_a_normal_map_is_not_decoded(each):
    image = each.image("n.png", [[(204, 128, 230)]])
    value = each.value(
        "return UnpackNormal(tex2D(_T, i.uv)).xyzz;",
        "sampler2D _T;",
        properties='_T ("", 2D) = "bump" {}',
        color_space="linear",
        set={"_T": image},
    )
    np.testing.assert_allclose(value[:3], (0.6, 0, 0.8), atol=5e-3)


def test_samplers_are_read_from_their_names(each):
    path = each.shader(
        "return _T.Sample(my_point_clampU_repeatV_sampler, i.uv + float2(1, 0.5));",
        "Texture2D _T; SamplerState my_point_clampU_repeatV_sampler;",
    )
    picture = each.screen(path, 4, set={"_T": each.image("t.png", CORNERS)})
    assert_picture(picture[::3, 0], CORNERS[::-1, 1] / 255, 0)


def test_one_texture_with_two_samplers_works_or_is_refused_by_name(each):
    code = "Texture2D _T; SamplerState sampler_T, sampler_PointClamp;"
    path = each.shader("return _T.Sample(sampler_T, i.uv) * _T.Sample(sampler_PointClamp, i.uv);", code)
    if "opengl" in each.adapter.lower():
        assert "two samplers" in each.failure(path, set={"_T": "red"}).message
    else:
        assert_picture(each.screen(path, set={"_T": (0.5, 1, 0)}), (0.25, 1, 0))


def through(studio, code, body, spec, size):
    return studio.scene(thing(studio.shader(body, code), "screen", set=f"{{ _T = {spec} }}"), size)


@pytest.mark.parametrize("count", [1, 2, 6])
def test_arrays_of_any_length(each, count):
    levels = np.linspace(40, 240, count).astype(int)
    each.image("t.png", np.repeat(np.repeat(levels[None], 2, 0), 2, 1))
    body = "return UNITY_SAMPLE_TEX2DARRAY(_T, float3(0.5, 0.5, floor(i.pos.x)));"
    picture = through(
        each, "UNITY_DECLARE_TEX2DARRAY(_T);", body, f'{{ file = "t.png", grid = [{count}, 1] }}', (count, 1)
    )
    assert picture[0, :, 0].tolist() == levels.tolist()


def test_a_volume_blends_its_slices(each):
    spec = '{ files = ["black", "white"], wrap = "clamp" }'
    picture = through(each, "sampler3D _T;", "return tex3Dlod(_T, float4(0.5, 0.5, i.uv.x, 0));", spec, 8)
    assert_picture(picture, channels(uv_grid(8)[0] * 2 - 0.5))


def _cross(faces):
    blank = np.zeros_like(faces[0])
    rows = ([blank, faces[2], blank, blank], [faces[1], faces[4], faces[0], faces[5]], [blank, faces[3], blank, blank])
    return np.concatenate([np.concatenate(row, 1) for row in rows])


def _panorama():
    u, v = uv_grid(128, 64)
    around, up = (0.5 - u) * 2 * np.pi, (v - 0.5) * np.pi
    return channels(np.cos(up) * np.cos(around), np.sin(up), np.cos(up) * np.sin(around))


@pytest.mark.parametrize("layout", ["cross", "strip", "panorama"])
def test_a_cube_map_of_directions_gives_each_direction_back(each, layout):
    faces = cubemaps.directions(32)
    faces = faces / np.linalg.norm(faces, axis=-1, keepdims=True)
    each.image(
        "t.png",
        {"cross": _cross(faces), "strip": np.concatenate(faces, 1), "panorama": _panorama()}[layout] * 127.5 + 128,
    )
    body = """float2 a = float2((0.5 - i.uv.x) * 2, i.uv.y - 0.5) * UNITY_PI;
              return texCUBElod(_T, float4(cos(a.y) * cos(a.x), sin(a.y), cos(a.y) * sin(a.x), 0));"""
    assert_picture(through(each, "samplerCUBE _T;", body, '"t.png"', (128, 64)), _panorama() / 2 + 0.5, 4)


@pytest.mark.parametrize("suffix", ["exr", "hdr"])
def test_hdr_images_keep_their_range(studio, suffix):
    if suffix == "exr":
        WRITERS[".exr"](np.full((1, 8, 4), (6, 1.5, 0.25, 1), np.float32), path := Path("t.exr"))
    else:
        runs = b"".join(bytes([128 + 8, value]) for value in (192, 48, 8, 131))
        path = studio.write("t.hdr", b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\x02\x02\x00\x08" + runs)
    value = studio.value("return tex2D(_T, i.uv);", "sampler2D _T;", set={"_T": path}, color_space="linear")
    assert value.tolist() == [6, 1.5, 0.25, 1]


def test_a_built_in_ramp_keeps_its_ends_apart(studio):
    body = "return float4(tex2D(_Ramp, 0).a, tex2D(_Ramp, 1).a, tex2D(_Ramp, -0.5).a, tex2D(_Ramp, 1.5).a);"
    np.testing.assert_allclose(studio.value(body, "sampler2D _Ramp;", set={"_Ramp": "fade"}), (1, 0, 1, 0), atol=1e-3)

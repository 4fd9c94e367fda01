import json
from pathlib import Path

import numpy as np
import pytest
from studio import channels, cli, read_png, uv_grid

SCREEN = ("--mesh", "screen", "--size", 16)


def line_of(path, text):
    return next(n for n, line in enumerate(Path(path).read_text().split("\n"), 1) if text in line)


def watched(studio, path, text, expression, *more, file=""):
    watch = f"{file}:" * bool(file) + f"{line_of(file or path, text)}:{expression}"
    result = cli("debug", path, "--watch", watch, "-o", "out.npy", "--adapter", studio.adapter, *more)
    assert result.exit_code == 0, result.output
    return np.load("out.npy")


def test_the_value_just_after_a_line(each):
    path = each.shader("\nfloat2 p = i.uv * 300 - 100;\np = 0;\nreturn p.x;", state="Blend One One")
    u, v = uv_grid(16)
    np.testing.assert_allclose(
        watched(each, path, "300", "p / 2", *SCREEN)[..., :2], channels(u, v) * 150 - 50, atol=1e-3
    )


def test_a_line_that_some_pixels_skip(studio):
    path = studio.shader("\nif (i.uv.x > 0.5) {\nfloat a = 3;\n}\nreturn 1;")
    values = watched(studio, path, "a = 3", "a", *SCREEN)[..., 0]
    assert np.isnan(values[:, :8]).all() and (values[:, 8:] == 3).all()


def test_a_vertex_function(each):
    values = watched(each, each.shader("return 0;"), "o.uv = v.texcoord", "o.uv * 4", *SCREEN)
    np.testing.assert_allclose(values[..., :2], channels(*uv_grid(16)) * 4, atol=1e-4)


def test_a_line_of_an_include_and_of_a_sprite_shader(studio):
    studio.write("lib.cginc", "float f(float x) {\nfloat y = x * x;\nreturn 0; }")
    path, u = studio.shader("return f(i.uv.x);", '#include "lib.cginc"'), uv_grid(16)[0]
    np.testing.assert_allclose(watched(studio, path, "x * x", "y", *SCREEN, file="lib.cginc")[..., 0], u * u, atol=1e-5)
    path = studio.fsh("float d = v_tex_coord.x - 2.0;\ngl_FragColor = vec4(1.0);")
    np.testing.assert_allclose(watched(studio, path, "float d", "d", "--size", 16)[..., 0], u - 2, atol=1e-5)


def test_a_picture_marks_what_is_out_of_range(studio):
    path = studio.shader("\nfloat x = i.uv.y > 0.75 ? sqrt(-i.uv.x) : i.uv.x * 4 - 1;\nreturn x;")
    cli("debug", path, "--watch", f"{line_of(path, 'sqrt')}:x", "-o", "out.png", *SCREEN)
    picture = read_png("out.png")[..., :3].tolist()
    assert len(picture) > 16 and picture[0][0] == [255, 0, 255]
    assert [40, 110, 255] in picture[8][:4] + picture[12][:4] and [255, 150, 0] in picture[8][8:16]
    assert picture[8][5] == [96] * 3


@pytest.mark.parametrize(("watch", "status"), [("1:i.uv", 2), ("{}:nothing", 1), ("{}:1 +", 1), ("uv", 2)])
def test_a_bad_watch(studio, watch, status):
    path = studio.shader("\nreturn 0.25;")
    assert cli("debug", path, "--watch", watch.format(line_of(path, "0.25")), "-o", "out.png").exit_code == status
    assert not Path("out.png").exists()


def test_the_first_line_that_makes_nan(each):
    path = each.shader("\nfloat a = i.uv.x - 0.25;\nfloat b = sqrt(a);\nfloat c = b * 2;\nreturn c;")
    (found,) = json.loads(cli("debug", path, "--nan", "--json", "--adapter", each.adapter, *SCREEN).stdout)
    assert (found["line"], found["name"], found["box"]) == (line_of(path, "sqrt"), "b", [0, 0, 3, 15])
    assert found["pixels"] == found["in_output"] == 64
    assert "no NaN" in cli("debug", each.shader("return sqrt(i.uv.x);"), "--nan", *SCREEN).stdout

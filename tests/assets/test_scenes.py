import contextlib
import json

import numpy as np
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from studio import FRONT, middle, thing

import shadeloupe
from shadeloupe.assets.scenes import SceneFile
from shadeloupe.assets.values import parse_value, spell
from shadeloupe.model.values import Numbers


@pytest.mark.parametrize(
    ("text", "line", "words"),
    [
        (
            "[[object]]\n[[object]]\n\npostion = [0, 0, 0]",
            4,
            r"object\[1\].postion: unknown key\n  hint: did you mean 'position'",
        ),
        ("[camera]\nfov = 200", 2, "camera.fov: expected float < 180"),
        ("[camera]\nposition = [1, 2]", 2, "length 3"),
        ("[camera]\nposition = [1, 2, nan]", 2, "finite"),
        ("[camera]\nnear = 0", 1, "0 < near < far"),
        ('[[light]]\ntype = "spott"', 2, "did you mean 'spot'"),
        ('\nbackground = "bleu"', 2, "did you mean 'blue'"),
        ("[object]\nmesh = 'cube'", 1, "two brackets"),
        ("size = [1, 1]\nsize = [2, 2]", 2, "not TOML"),
        ("version = 2", 1, "reads scene version 1"),
        ("[[object]]\n[[sprite]]", 1, "not both"),
        ("[[sprite]]\nsize = [1, 1]\n[[sprite.child]]\nradius = 3", 4, "a sprite has no such key"),
        ('[[object]]\n\nshader = "absent.shader"', 3, "there is no file 'absent.shader'"),
        ('[[object]]\nmesh = "spher"', 2, "did you mean 'sphere'"),
        ("[[object]]\n[object.set]\n_Color = 'red'\n_Metalic = 1", 4, "did you mean '_Metallic'"),
        ("[[object]]\nscale = { keys = [[1, 0], [0, 1]] }", 2, "rising times"),
    ],
)
def test_a_mistake_names_its_key_and_line(studio, text, line, words):
    with pytest.raises(shadeloupe.InputError, match=words) as caught:
        studio.scene(text)
    assert (caught.value.diagnostics[0].file, caught.value.diagnostics[0].line) == ("scene.toml", line)


def test_paths_are_relative_to_the_scene_however_it_is_saved(studio):
    studio.solid("jeu/mes shaders/é.shader")
    text = (
        "\ufeff# 场景\n" + FRONT + "[[object]]\nmesh = 'Quad'\nshader = 'mes shaders\\é.shader'\nset._Color = 'Red'\n"
    )
    assert middle(studio.render(studio.write("jeu/a.toml", text.replace("\n", "\r\n")), size=8)).tolist() == [
        255,
        0,
        0,
        255,
    ]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", [0, 0, 0.25, 1, 1]),
        (', ease = "smooth"', [0, 0, 0.15625, 1, 1]),
        (', ease = "step"', [0, 0, 0, 1, 1]),
        (', loop = "repeat"', [0.5, 0, 0.25, 0, 0.25]),
        (', loop = "pingpong"', [0.5, 0, 0.25, 1, 0.75]),
    ],
)
def test_keys(tmp_path, more, expected):
    (path := tmp_path / "a.toml").write_text(
        f"[[object]]\nposition = {{ keys = [[1, [0, 0, 0]], [3, [1, 0, 0]]]{more} }}"
    )
    assert [SceneFile(path).at(time).objects[0].position[0] for time in (0, 1, 1.5, 3, 3.5)] == expected


def test_keyed_colours_are_drawn(studio):
    text = thing("Unlit/Color", "screen", set='{ _Color = { keys = [[0, "red"], [2, "blue"]] } }')
    assert middle(studio.scene(text, time=0.4)).tolist() == [204, 0, 51, 255]


def test_options_override_the_scene(studio):
    text = 'background = "red"\nsize = [4, 4]\n' + FRONT + thing(studio.solid("a.shader"), set='{ _Color = "red" }')
    picture = studio.scene(text, (16, 8), background="blue", set={"_Color": "green"})
    assert (picture.shape, picture[0, 0, :3].tolist(), middle(picture)[:3].tolist()) == (
        (8, 16, 4),
        [0, 0, 255],
        [0, 255, 0],
    )
    assert "did you mean '_Color'" in studio.failure("scene.toml", shadeloupe.InputError, set={"_Colr": 1}).hint


KEYS = "size camera position object sprite child set shader keys light type color sky texture file globals ambient fog msaa wrap effect pass"
LEAVES = st.one_of(st.integers(-2, 5), st.booleans(), st.sampled_from([0.5, "red", "sky", "a.png", "", "point"]))
TABLES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS.split()), inner, max_size=2),
    max_leaves=6,
)


def as_toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {as_toml(item)}" for key, item in value.items()) + "}"
    return f"[{', '.join(map(as_toml, value))}]" if isinstance(value, list) else json.dumps(value)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(st.sampled_from(KEYS.split()), TABLES)
def test_any_table_is_a_scene_or_an_input_error(tmp_path, key, value):
    (path := tmp_path / "a.toml").write_text(f"{key} = {as_toml(value)}")
    try:
        assert SceneFile(path).at(1).version == 1
    except shadeloupe.InputError as error:
        assert (error.diagnostics[0].file, error.diagnostics[0].line) == (str(path), 1)


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1, max_size=4))
def test_a_printed_value_reads_back(numbers):
    assert parse_value(spell(Numbers(np.array(numbers)))).values.astype(np.float32).tolist() == numbers


@given(st.text("0123456789.,-#e aZ/\\\0é", max_size=9))
def test_any_text_is_a_value_or_an_input_error(text):
    with contextlib.suppress(shadeloupe.InputError):
        value = parse_value(text)
        assert np.isfinite(value.values).all() if isinstance(value, Numbers) else value.file

import html
import shlex
import subprocess
import sys
from pathlib import Path
from xml.etree import ElementTree

import numpy as np
import pytest
from conftest import ADAPTERS
from PIL import Image
from studio import AWKWARD, cli

from shadeloupe.effects import library
from shadeloupe.testing.comparison import compare

SMALL = ("--size", 64, "--mesh", "screen")
PATCH = "all(abs(i.pos.xy - 22) < 2)"


def test_a_missing_picture_fails_until_it_is_stored(studio):
    path = studio.shader("return i.uv.x;")
    assert cli("test", path, *SMALL).exit_code == 1
    assert cli("test", path, "--update", *SMALL).exit_code == 0
    assert cli("test", ".", *SMALL).stdout == "1 passed\n"
    with Image.open("__snapshots__/test.shader.png") as image:
        assert image.info["Renderer"] == studio.renderer.adapter


@pytest.mark.parametrize("change", [f"c.g += 0.05 * {PATCH};", "c.a = 0.9;", f"c.a -= 0.1 * {PATCH};", "c.r += 0.008;"])
def test_a_change_fails(studio, change):
    body = "float4 c = float4(i.uv, 0.5, 1); {} return c;"
    cli("test", studio.shader(body.format("")), "--update", *SMALL)
    stored = Path("__snapshots__/test.shader.png").read_bytes()
    assert cli("test", studio.shader(body.format(change)), *SMALL).exit_code == 1
    assert Path("__snapshots__/test.shader.png").read_bytes() == stored


def test_the_report_names_a_command_that_debugs_the_worst_pixel(studio):
    name = f"{AWKWARD}.shader"
    cli("test", studio.write(name, Path(studio.shader("return 0.5;")).read_text()), "--update", *SMALL)
    studio.write(name, Path(studio.shader(f"return 0.5 + 0.25 * {PATCH};")).read_text())
    assert cli("test", name, "--junit", "junit.xml", *SMALL).exit_code == 1
    page = Path("shadeloupe-report/index.html").read_text()
    assert "<img src=x" not in page and html.escape(name) in page
    assert all(label in page for label in ("Expected", "Actual", "Difference", "Wipe"))
    case = ElementTree.parse("junit.xml").find(".//testcase")
    assert case.get("name") == name
    assert "(0.75, 0.75, 0.75, 0.75)" in cli(*shlex.split(case.find("failure").text)[1:]).stdout


def test_a_broken_shader_or_picture_fails_alone(studio):
    for name in "abc":
        studio.shader("return 1;", name=f"{name}.shader")
    cli("test", ".", "--update", *SMALL)
    studio.shader("return nothing;", name="a.shader")
    studio.write("__snapshots__/b.shader.png", b"\x89PNG")
    assert "1 passed, 2 failed" in cli("test", ".", *SMALL).stdout


@pytest.mark.parametrize("name", ["water", "fire", "dither", "glow"])
def test_pictures_pass_between_drivers(studio, name):
    cli("new", name, "here")
    scene = f"here/{library()[name].scene.name}"
    cli("test", scene, "--update", "--adapter", ADAPTERS[0])
    assert cli("test", scene, "--adapter", ADAPTERS[-1]).stdout == "1 passed\n"


def test_what_drivers_differ_in_is_no_change():
    random = np.random.default_rng(1)
    rows, columns = np.indices((64, 64))
    before, after = (np.dstack([(rows * 0.7 + shift > columns) * 200] * 4) for shift in (0, 0.4))
    assert compare(before.astype(np.uint8), (after + random.integers(0, 2, after.shape)).astype(np.uint8)) is None


def test_a_patch_on_noise_is_found():
    before = np.random.default_rng(2).integers(0, 240, (64, 64, 4), np.uint8)
    after = before.copy()
    after[30:34, 10:14, 2] += 8
    assert compare(before, after).pixel == (10, 30)


def run_pytest(*arguments):
    command = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", *arguments]
    return subprocess.run(command, capture_output=True, text=True).stdout


def test_the_plugin_under_xdist(studio):
    studio.shader("return _X;", "float _X;")
    studio.write(
        "test_it.py",
        "import pytest\n@pytest.mark.parametrize('x', ['0.25', '1/2'])\ndef test_x(x, render_shader, shader_snapshot):\n"
        "    shader_snapshot(render_shader('test.shader', size=16, set={'_X': eval(x)}))\n",
    )
    assert "2 passed" in run_pytest("-n", "2", "--shadeloupe-update")
    studio.shader("return max(_X, 0.4);", "float _X;")
    assert "1 failed, 1 passed" in run_pytest()
    assert len(list(Path("shadeloupe-report").rglob("*.html"))) == 1


def test_the_plugin_loads_nothing_for_other_tests(studio):
    loaded = "{name for name in sys.modules if name.startswith(('shadeloupe.', 'wgpu'))}"
    studio.write("test_it.py", f"import sys\ndef test_x():\n    assert {loaded} == {{'shadeloupe.pytest_plugin'}}\n")
    assert "1 passed" in run_pytest()

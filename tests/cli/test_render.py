import json
import os
import subprocess
import sys
from pathlib import Path

import av
import numpy as np
import pytest
from PIL import Image, ImageSequence
from studio import cli, read_png

from shadeloupe.assets.images import read_image

CLOCK = "gl_FragColor = vec4(u_time, 0.0, 0.0, 1.0) * step(v_tex_coord.x, 0.5);"
CLIP = ("--size", "32x16", "--time", 0.2, "--duration", 0.5, "--fps", 10, "--background", "transparent")
REDS = [51, 76.5, 102, 127.5, 153]


def process(*arguments, code="from shadeloupe.cli import main; main()", **environment):
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, check=False)


def test_a_png_is_what_the_api_gives(studio):
    path = studio.shader("return float4(i.normal, 1);")
    assert cli("render", path, "--size", "33x20", "--mesh", "cube", "-o", "new folder/é.PNG").exit_code == 0
    assert (read_png("new folder/é.PNG") == studio.render(path, size=(33, 20), mesh="cube")).all()


@pytest.mark.parametrize("name", ["a.npy", "a.exr"])
def test_float_formats_are_unclamped(studio, name):
    cli(
        "render", studio.shader("return float4(-2, 300.5, i.uv.y, 0);"), "--mesh", "screen", "--size", "1x2", "-o", name
    )
    np.testing.assert_allclose(read_image(Path(name))[:, 0], [(-2, 300.5, 0.75, 1), (-2, 300.5, 0.25, 1)], atol=1e-5)


@pytest.mark.parametrize("name", ["a.gif", "a.webp", "a.apng"])
def test_animated_images_keep_their_frames_times_and_alpha(studio, name):
    assert cli("render", studio.fsh(CLOCK), *CLIP, "-o", name).exit_code == 0
    with Image.open(name) as image:
        frames = [
            (np.asarray(frame.convert("RGBA")), frame.info["duration"]) for frame in ImageSequence.Iterator(image)
        ]
    np.testing.assert_allclose([pixels[8, 4, 0] for pixels, _ in frames], REDS, atol=1)
    assert {(pixels[8, 4, 3], pixels[8, 28, 3], duration) for pixels, duration in frames} == {(255, 0, 100)}


@pytest.mark.parametrize("name", ["a.mp4", "a.webm"])
def test_video(studio, name):
    result = cli("render", studio.fsh(CLOCK), *CLIP, "-o", name)
    with av.open(name) as container:
        assert container.streams.video[0].average_rate == 10
        decoder = (
            av.CodecContext.create("libvpx-vp9", "r") if name == "a.webm" else container.streams.video[0].codec_context
        )
        frames = [frame.to_ndarray(format="rgba") for packet in container.demux() for frame in decoder.decode(packet)]
    np.testing.assert_allclose([frame[8, 4, 0] for frame in frames], REDS, atol=6)
    assert "MP4 has no alpha" in result.stderr if name == "a.mp4" else frames[0][8, 28, 3] < 4


def test_numbered_frames_and_stacked_arrays(studio):
    cli("render", studio.fsh(CLOCK), *CLIP, "-o", "100%/f_%04d.png")
    np.testing.assert_allclose([read_png(f"100%/f_{n:04d}.png")[0, 0, 0] for n in range(5)], REDS, atol=1)
    cli("render", "test.fsh", *CLIP, "-o", "a.npy")
    np.testing.assert_allclose(np.load("a.npy")[:, 0, 0, 0] * 255, REDS, atol=1e-3)


def test_a_shaders_mistake_exits_with_1_shows_its_line_and_keeps_the_output(studio):
    studio.write("out.png", "earlier")
    result = cli("render", studio.fsh("\tgl_FragColor = nowhere(1.0); // \x1b[2J"), "-o", "out.png")
    assert (result.exit_code, result.stdout, Path("out.png").read_text()) == (1, "", "earlier")
    headline, source, caret = result.stderr.splitlines()[:3]
    assert headline.startswith("test.fsh:3:17: error[undefined]: ")
    assert source[caret.index("^") :].startswith("nowhere(1.0); // \\x1b")


def test_a_failure_in_a_later_frame_leaves_no_file(studio):
    keyed = '{ keys = [[0, "Unlit/Color"], [0.9, "absent.shader"]], ease = "step" }'
    studio.write("s.toml", f"size = [4, 4]\n[[object]]\nshader = {keyed}")
    for output in ("a.gif", "f%d.png"):
        assert cli("render", "s.toml", "--duration", 1, "-o", output).exit_code == 2
    assert os.listdir() == ["s.toml"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("tset.fsh -o a.png", "did you mean 'test.fsh'"),
        ("test.fsh -o a.jpeg", "names no format"),
        ("test.fsh -o a.png --duration 1", "frame_%04d.png"),
        ("test.fsh -o a.png --size 99999x1", "at most 8192"),
        ("test.fsh -o a.png --size big", "such as 640x360"),
        ("test.fsh -o a.png --time soon", "time: 'soon'"),
        ("test.fsh -o a.png --set u_color", "NAME=VALUE"),
        ("test.fsh -o a.png --stage backdorp", "did you mean 'backdrop'"),
        ("test.fsh -o a.png --adapter none", "no adapter is called"),
        ("test.fsh -o hero.png --texture hero.png", "is an input"),
        ("test.fsh -o hero.png/a.png", "cannot write"),
        ("hero.png -o a.png", "not a kind of file"),
    ],
)
def test_anything_else_exits_with_2(studio, arguments, words):
    studio.fsh("gl_FragColor = SKDefaultShading();")
    before = Path(studio.image("hero.png", [[1]])).read_bytes()
    result = cli("render", *arguments.split())
    assert (result.exit_code, words in result.stderr) == (2, True), result.stderr
    assert (sorted(os.listdir()), Path("hero.png").read_bytes()) == (["hero.png", "test.fsh"], before)


def test_with_no_adapter_the_message_says_what_to_install(studio):
    hidden = dict.fromkeys(("VK_ICD_FILENAMES", "VK_DRIVER_FILES", "__EGL_VENDOR_LIBRARY_FILENAMES"), "/nowhere.json")
    result = process("render", studio.fsh(CLOCK), "-o", "a.png", **hidden)
    assert (result.returncode, "apt-get install mesa-vulkan-drivers" in result.stderr) == (2, True), result.stderr


def test_a_second_render_starts_no_compiler_until_an_include_changes(studio):
    code = "from shadeloupe.compiler.slang import Slang; Slang._start = None\nfrom shadeloupe.cli import main; main()"
    studio.write("a.cginc", "#define LEVEL 0.125")
    for path in (
        studio.fsh("gl_FragColor = u_first_of_its_kind;"),
        studio.shader("return LEVEL;", '#include "a.cginc"'),
    ):
        studio.render(path, size=4)
        assert process("render", path, "--size", "4", "-o", "a.png", code=code).returncode == 0
    studio.write("a.cginc", "#define LEVEL 1")
    assert studio.screen(path)[0, 0, 0] == 255


def test_help_loads_nothing_heavy():
    code = "import atexit, sys; atexit.register(lambda: print(sorted({'wgpu', 'numpy'} & set(sys.modules))))\nfrom shadeloupe.cli import main; main()"
    assert process("render", "--help", code=code).stdout.endswith("[]\n")


def test_info(studio):
    path = studio.shader(
        "return 1;", "#pragma multi_compile _ FAST", 'Name "Main"', '_Gloss ("Shine", Range(0, 2)) = 1'
    )
    facts = json.loads(cli("info", path, "--json").stdout)
    assert (facts["keywords"], facts["passes"][0]["name"], facts["properties"][0]["range"]) == (
        ["FAST"],
        "Main",
        [0, 2],
    )
    assert "Shine" in cli("info", path).stdout
    assert "u_tint  vec4" in cli("info", studio.fsh("gl_FragColor = u_tint;")).stdout
    assert json.loads(cli("info", "--json").stdout)["adapters"][0]["backend"]

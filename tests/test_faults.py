"""Things that go wrong around the product. Each gives a message, and leaves no half-written file."""

import contextlib
import io
import os
import plistlib
import re
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import pytest
from PIL import Image
from studio import assert_picture, cli, read_png

import shadeloupe
from shadeloupe.compiler.slang import Slang, _stop
from shadeloupe.gpu import native
from shadeloupe.gpu.device import open_gpu
from shadeloupe.model import limits

GREY = "gl_FragColor = vec4(0.4, 0.4, 0.4, 1.0);"
BOMB = "#define A0 1+\n" + "".join(f"#define A{n + 1} A{n} A{n} A{n} A{n}\n" for n in range(24))


def start(*words, **more):
    command = [sys.executable, "-m", "shadeloupe", *map(str, words)]
    return subprocess.Popen(command, stderr=subprocess.PIPE, text=True, start_new_session=True, **more)


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def members(session):
    found = []
    for stat in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, _, _, own = stat.read_text().rpartition(")")[2].split()[:4]
            found += [stat] * (int(own) == session and state != "Z")
    return found


@pytest.mark.parametrize("fault", ["crash", "hang", "memory"])
def test_after_the_compiler_fails_the_next_shader_works(studio, monkeypatch, fault):
    with shadeloupe.Renderer() as renderer:
        renderer._runner.builder.slang = Slang(3 if fault == "hang" else 60)
        monkeypatch.setattr(limits, "COMPILE_MEMORY_BYTES", 700 << 20 if fault == "memory" else 4 << 30)
        code = f"#if {'(' * 200_000}1{')' * 200_000}\n#endif" if fault == "crash" else f"{BOMB}float x = A24 1;"
        compile_it = (
            Slang.compile
        )  # our own front end would refuse this code, so it goes to Slang in the shader's place
        with monkeypatch.context() as patch, pytest.raises(shadeloupe.ShaderError, match=r"bad\.fsh.*compiler crashed"):
            patch.setattr(Slang, "compile", lambda slang, _, *rest: compile_it(slang, code, *rest))
            renderer.render(studio.fsh(GREY, name="bad.fsh"))
        monkeypatch.setattr(limits, "COMPILE_MEMORY_BYTES", 4 << 30)
        renderer._runner.builder.slang._seconds = 60
        assert_picture(renderer.render(studio.fsh(GREY), size=2), 0.4)


@pytest.mark.parametrize("turns", ["1e30", "100.0"])
def test_a_loop_that_the_software_driver_cuts_short_is_named(each, turns):
    path = each.fsh("float x = 0.0; while (x < u_turns) x += 1.0 + 0.01 * sin(x); gl_FragColor = vec4(x / 250.0);")
    if "software" in each.renderer.adapter or turns != "1e30":  # on a GPU it would really not end
        each.render(path, size=2, set={"u_turns": turns})
        assert ("endless-loop" in each.codes) == (turns == "1e30")


@pytest.mark.parametrize(
    "loop", ["while (true)", "for (;;) for (int n = 0; n < 3; n++)", "for (int n = 0, m = 0; n < 9; m++)"]
)
def test_a_loop_with_no_way_out_is_named(studio, loop):
    path = studio.fsh(f"float x = v_tex_coord.x; {loop} x += 0.001; gl_FragColor = vec4(x);")
    assert "endless-loop" in cli("render", path, "--size", 2, "--adapter", "software", "-o", "a.png").stderr


@pytest.mark.parametrize("words", [("--pixel", "0,0"), ("--nan",), ("--watch", "3:x", "-o", "a.npy")])
def test_the_debugger_names_a_loop_that_is_cut_short(studio, words):
    path = studio.fsh("float x = v_tex_coord.x; while (x < 1e30) x += 1.0; gl_FragColor = vec4(x);")
    assert "endless-loop" in cli("debug", path, "--size", 2, "--adapter", "software", *words).stderr


def test_a_driver_that_neither_ends_loops_nor_passes_over_nan_is_made_to(studio, monkeypatch):
    pipelines = open_gpu("software vulkan")._pipelines
    monkeypatch.setattr(pipelines, "driver", pipelines.driver._replace(limits_loops=False, keeps_nan=True))
    code = "float3 f(float to) { float x = 0; while (x < to) x++; return float3(x, min(1, sqrt(float2(-to, 0.25)))); }"
    with shadeloupe.Renderer("software vulkan", studio.messages.append) as renderer:
        assert (renderer.call(studio.write("a.hlsl", code), "f", 65_000.0).tolist(), studio.codes) == (
            [65_000, 1, 0.5],
            [],
        )
        renderer.call("a.hlsl", "f", 1e30)
    assert studio.codes == ["endless-loop"]


def test_a_call_names_a_loop_that_is_cut_short(studio):
    path = studio.write("a.hlsl", "float count(float to) { float x = 0; while (x < to) x += 1; return x; }")
    with shadeloupe.Renderer("software", studio.messages.append) as renderer:
        assert (renderer.call(path, "count", 65_000.0), studio.codes) == (65_000, [])
        renderer.call(path, "count", 70_000.0)
    assert studio.codes == ["endless-loop"]


def test_after_the_device_is_lost_the_next_picture_works(studio):
    script = f"""if True:
        import shadeloupe
        from shadeloupe.gpu.device import open_gpu
        shadeloupe.render("{studio.fsh(GREY)}", size=2)
        open_gpu(None)._device.destroy()
        try:
            shadeloupe.render("test.fsh", size=4)
        except shadeloupe.DeviceError as error:
            print(error)
        print(shadeloupe.render("test.fsh", size=2)[0, 0])"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert ("the graphics driver failed" in said.stdout, said.stdout.endswith("[102 102 102 255]\n")) == (True, True), (
        said
    )


def test_a_picture_that_cannot_be_read_back_is_an_error(studio, monkeypatch):
    mapped = native.mapped
    with monkeypatch.context() as patched, pytest.raises(shadeloupe.DeviceError, match="the graphics driver failed"):
        patched.setattr(native, "mapped", lambda buffer: buffer.destroy() or mapped(buffer))
        studio.render(studio.fsh(GREY), size=2)
    assert studio.render("test.fsh", size=2)[0, 0].tolist() == [102, 102, 102, 255]


@pytest.mark.posix
def test_after_ctrl_c_in_a_wait_for_the_device_the_next_picture_works(studio):
    slow = studio.fsh(
        "float x = u_time; for (int n = 0; n < 9000; n++) x = sin(x + v_tex_coord.x); gl_FragColor = vec4(x);"
    )
    script = f"""if True:
        import signal, sys, shadeloupe
        def interrupt(_, frame):
            if frame.f_code.co_name == "mapped":
                signal.setitimer(signal.ITIMER_REAL, 0)
                raise KeyboardInterrupt
        before = shadeloupe.render("{slow}", size=2, adapter="software vulkan")
        signal.signal(signal.SIGALRM, interrupt)
        signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
        try:
            shadeloupe.render("{slow}", size=256, adapter="software vulkan")
        except KeyboardInterrupt:
            print((shadeloupe.render("{slow}", size=2, adapter="software vulkan") == before).all())"""
    said = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (said.stdout, "Traceback" in said.stderr) == ("True\n", False), said


@pytest.mark.parametrize(("stop", "output"), [("SIGINT", "a_%d.png"), ("SIGTERM", "a.mp4"), ("SIGKILL", "a.webp")])
@pytest.mark.posix
def test_a_signal_during_a_write(studio, stop, output):
    earlier = studio.write(f"out/{output.replace('%d', '0')}", "earlier")
    process = start(
        "render", studio.fsh("gl_FragColor = vec4(fract(u_time));"), "--duration", 9000, "-o", f"out/{output}"
    )
    until(lambda: len(os.listdir("out")) > 1)
    process.send_signal(signal.Signals[stop])
    said = process.communicate(timeout=30)[1]
    until(lambda: not members(process.pid))
    assert Path(earlier).read_text() == "earlier"
    left = {name for name in os.listdir("out") if stop != "SIGKILL" or not name.startswith(".")}
    assert (left, "Traceback" in said) == ({Path(earlier).name}, False)
    assert stop == "SIGKILL" or (process.returncode, "interrupted" in said) == (2, True)


def test_ctrl_c_inside_a_finaliser_stops_a_clip_like_any_other(studio):
    script = """if True:
        import itertools, signal, weakref
        from shadeloupe.cli import main
        from shadeloupe.gpu import native
        mapped, count = native.mapped, itertools.count()
        def interrupted_once(buffer):
            if next(count) == 5:
                weakref.finalize(set(), signal.raise_signal, signal.SIGINT)
            return mapped(buffer)
        native.mapped = interrupted_once
        main()"""
    words = ["render", studio.fsh("gl_FragColor = v_tex_coord.xyyx;"), "--duration", "3000", "-o", "out/a_%d.png"]
    said = subprocess.run([sys.executable, "-c", script, *words], capture_output=True, text=True)
    assert said.stderr.splitlines() == ["shadeloupe: error[interrupted]: stopped before the end"]
    assert (said.returncode, os.listdir("out")) == (2, [])


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
@pytest.mark.posix
def test_a_stopped_check_leaves_no_worker(studio, stop):
    for number in range(200):
        studio.fsh(GREY, name=f"many/{stop} {number}.fsh")
    process = start("check", "many", "--jobs", 2)
    until(lambda: len(members(process.pid)) > 4)
    process.send_signal(signal.Signals[stop])
    assert "Traceback" not in process.communicate(timeout=30)[1]
    until(lambda: not members(process.pid))


@pytest.mark.parametrize("options", [("--size", 4096, "-o", "a.png"), ("--size", 2048, "--duration", 1, "-o", "a.gif")])
@pytest.mark.posix
def test_a_signal_ends_a_picture_that_the_driver_would_draw_for_hours(studio, options):
    studio.fsh("float x = 0.0; for (int n = 0; n < 60000; n++) x = sin(x + v_tex_coord.x); gl_FragColor = vec4(x);")
    process = start("render", "test.fsh", "--adapter", "software", *options)
    until(lambda: int(Path(f"/proc/{process.pid}/stat").read_text().split()[13]) > 500)
    process.terminate()
    assert ("interrupted" in process.communicate(timeout=20)[1], os.listdir()) == (True, ["test.fsh"])


@pytest.mark.parametrize("output", ["a.png", "a.exr", "a.gif", "a.mp4"])
@pytest.mark.posix
def test_a_disk_with_no_room(studio, output):
    """The limit on a file's size fails a write as a full disk does."""
    import resource

    path, earlier = (
        studio.fsh("gl_FragColor = vec4(fract(sin(gl_FragCoord.xyx * gl_FragCoord.yxx) * 99.0), 1.0);"),
        "earlier",
    )
    cli("render", path, "-o", "warm.png")
    studio.write(f"out/{output}", earlier)
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, before[1]))
    try:
        result = cli("render", path, "-o", f"out/{output}")
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)
    assert (result.exit_code, "cannot write this file" in result.stderr) == (2, True)
    assert [each.read_text() for each in Path("out").iterdir()] == [earlier]


def test_a_corrupt_or_unwritable_cache_only_costs_time(studio, monkeypatch):
    monkeypatch.setenv("SHADELOUPE_CACHE", "cache")
    words = ("render", studio.fsh(GREY), "--size", 2, "-o", "a.png")
    cli(*words)
    for path in Path("cache").iterdir():
        path.write_bytes(path.read_bytes()[:-9] + b"123456789")
    for folder in ("cache", "test.fsh/cache"):
        monkeypatch.setenv("SHADELOUPE_CACHE", folder)
        os.remove("a.png")
        assert cli(*words).exit_code == 0
        assert_picture(read_png("a.png"), 0.4)


def test_eight_processes_share_a_cache_that_keeps_to_its_limit(studio, monkeypatch):
    monkeypatch.setenv("SHADELOUPE_CACHE", "cache")
    monkeypatch.setenv("SHADELOUPE_CACHE_MB", "1")
    studio.write("cache/mine.txt", "not ours")
    for number in range(30):
        os.utime(studio.write(f"cache/{number:064x}", bytes(100_000)), (0, 0))
    long = "float x = u_time; if (x > 1.0) x = sin(x); if (x > 2.0) x = cos(x); gl_FragColor.r += x;"
    long = re.sub(r"\bx\b", "x" * 8000, long)  # an entry of a fiftieth of the limit always prunes
    for number in range(3):
        studio.fsh(f"{GREY} {long}", f"// {number}", name=f"many/{number}.fsh")
    processes = [start("render", "many", "--size", 2, "-o", f"out {number}") for number in range(8)]
    assert [(process.communicate(), process.returncode)[1] for process in processes] == [0] * 8
    assert_picture(np.array([read_png(path) for path in Path().glob("out */*.png")]).reshape(24, 4, 4), 0.4)
    assert sum(path.stat().st_size for path in Path("cache").iterdir()) < 1 << 20
    assert Path("cache/mine.txt").exists()


def _png():
    file = io.BytesIO()
    Image.effect_noise((32, 32), 50).save(file, "PNG")
    return file.getvalue()


WHOLE = {
    "a.png": (_png(), "--texture"),
    "a.exr": (b"v/1\x01\x02\0\0\0channels\0chlist\0" + bytes(9), "--texture"),
    "a.hdr": (b"#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 8 +X 4\n" + bytes(128), "--texture"),
    "a.atlasc/a.plist": (plistlib.dumps({"images": [{"path": "a.png", "subimages": []}]}), "--texture"),
    "a.obj": (b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", "--mesh"),
    "a.glb": (b"glTF\2\0\0\0\xff\0\0\0\x40\0\0\0JSON" + b'{"asset": {"version": "2.0"}}', "--mesh"),
    "a.fbx": (b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0" + b"\x7f" * 64, "--mesh"),
    "a.mat": (b"--- !u!21 &1\nMaterial:\n  m_Shader: {fileID: 46, guid: 0000000000000000f000000000000000}\n", ""),
    "a.unity": (b"--- !u!4 &1\nTransform:\n  m_LocalPosition: {x: 0.000001, y: 0.000001, z: 0.000001}\n", ""),
    "a.toml": (b'[[object]]\nshader = "Legacy Shaders/Diffuse"\n', ""),
}


@pytest.mark.parametrize("name", WHOLE)
@pytest.mark.parametrize("damage", ["cut off", "mislabelled"])
def test_a_damaged_file_is_named(studio, name, damage):
    content, flag = WHOLE[name]
    studio.write(
        name, content[: len(content) * 3 // 5] if damage == "cut off" else b"<!doctype html>\n<p>Not found</p>"
    )
    path, shader = name.partition("/")[0], studio.shader("return tex2D(_MainTex, i.uv);", "sampler2D _MainTex;")
    result = cli("render", *((shader, flag, path) if flag else (path,)), "-o", "out.png")
    assert (result.exit_code, path in result.stderr, Path("out.png").exists()) == (2, True, False), result.stderr


def test_frames_that_were_not_copied_stay_safe_to_read(each):
    path = each.fsh("gl_FragColor = vec4(vec3(u_time), 1.0);")
    kept = list(each.renderer.frames(path, size=4, duration=1, copy=False))
    assert_picture(np.array(kept)[:, 0, 0], np.arange(30)[:, None] / 30 * np.ones(3))


def test_a_number_in_place_of_an_image(studio):
    found = studio.failure(studio.write("a.toml", '[[object]]\nset._MainTex.file = "0"'), shadeloupe.InputError)
    assert (found.line, found.message) == (2, "'0' is not a colour")


@pytest.mark.posix
def test_a_compiler_stops_though_its_output_never_ends():
    """Here a child of its own holds the output open, until the test closes another pipe."""
    waited_on, held = os.pipe()
    code = f"import os; os.fork() or print(flush=True); os.read({waited_on}, 1)"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "pass_fds": [waited_on]}
    process = subprocess.Popen([sys.executable, "-c", code], **pipes)
    process.stdout.readline()
    with ThreadPoolExecutor() as threads, open(waited_on), open(held, "w"):
        threads.submit(_stop, process).result(timeout=60)
    assert process.returncode == -signal.SIGKILL

import itertools
import subprocess
import sys
import tracemalloc
import zipfile
from pathlib import Path

import numpy as np
import pytest
from studio import middle

import shadeloupe

ROOT = Path(__file__).parents[1]


def test_frame_k_is_at_time_plus_k_over_fps_and_is_the_callers_to_keep(studio):
    frames = list(
        shadeloupe.frames(studio.shader("return _Time.y;"), mesh="screen", size=(3, 2), time=0.2, duration=0.8, fps=5)
    )
    assert [(frame.shape, frame.dtype, frame[0, 0, 0]) for frame in frames] == [
        ((2, 3, 4), np.uint8, n) for n in (51, 102, 153, 204)
    ]


def test_memory_does_not_grow_with_the_length(studio):
    frames = shadeloupe.frames(studio.fsh("gl_FragColor = vec4(fract(u_time));"), size=64, duration=10_000)

    def held_after(count):
        assert sum(1 for _ in itertools.islice(frames, count)) == count
        return tracemalloc.get_traced_memory()[0]

    held_after(5)
    tracemalloc.start()
    try:
        early, late = held_after(30), held_after(300)
    finally:
        tracemalloc.stop()
    assert late - early < 10 * 64 * 64 * 4


def test_the_same_inputs_give_the_same_bytes(each):
    path = ROOT / "src/shadeloupe/effects/water.toml"
    first, other, again = (each.render(path, size=48, time=time) for time in (1, 2, 1))
    assert (first == again).all()
    assert (first != other).any()


def test_a_turntable_goes_once_round(studio):
    path = studio.shader("return normalize(_WorldSpaceCameraPos).xyzz * 0.5 + 0.5;")
    frames = shadeloupe.frames(path, size=8, turntable=True, duration=2, fps=2)
    np.testing.assert_allclose(
        [middle(frame)[[0, 2]] for frame in frames], [(128, 0), (0, 128), (128, 255), (255, 128)], atol=1
    )


def test_a_sweep_is_a_sheet_with_a_label_under_each(studio):
    path = studio.shader("return _A;", "float _A;", properties='_A ("", Float) = 0')
    sheet = studio.screen(path, 64, sweep="_A=0.2:1:3")
    assert sheet[32, 32::64, 0].tolist() == [51, 153, 255]
    labels = np.split(sheet[64:], 3, axis=1)
    assert labels[0].std() > 0
    assert (labels[0] != labels[1]).any()


def test_errors_and_warnings(studio):
    with pytest.raises(shadeloupe.Error, match="did you mean 'mesh'"):
        shadeloupe.render("a.shader", mehs="cube")
    with pytest.raises(shadeloupe.ShaderError) as caught:
        shadeloupe.render(studio.shader("return nothing;"))
    assert isinstance(caught.value.diagnostics[0], shadeloupe.Diagnostic)
    with pytest.warns(shadeloupe.RenderWarning, match="nothing sets _Wind"):
        shadeloupe.render(studio.shader("return _Wind + i.uv.x;", "float _Wind;"), size=4)


def test_a_wheel_holds_every_file_and_draws_outside_the_checkout(tmp_path):
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path],
        cwd=ROOT,
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    for path in (ROOT / "src").rglob("*.*"):
        assert "__pycache__" in path.parts or (tmp_path / path.relative_to(ROOT / "src")).exists()
    code = "import shadeloupe as s; print(s.__file__, s.render('shadeloupe/effects/toon.toml', size=16).std() > 0)"
    result = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, check=True, capture_output=True, text=True)
    assert result.stdout.split() == [str(tmp_path / "shadeloupe/__init__.py"), "True"]

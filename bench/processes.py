"""Whole commands: start-up, `test` and `check`."""

import compileall
import itertools
import shutil
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from common import HERE, SHADELOUPE, in_turns, run, seconds, show

from shadeloupe.assets.threads import cores as usable_cores
from shadeloupe.effects import FOLDER

_SCENES, _TIMED_ALONE = 200, 10
_caches = (f"cache {number}" for number in itertools.count())


def start_up():
    for name in ("toon.shader", "outline.fsh"):
        words = (*SHADELOUPE, "render", FOLDER / name, "-o", "a.png")
        base, cached, cold = in_turns(
            lambda: run(sys.executable, HERE / "triangle.py"),
            lambda words=words: run(*words),
            lambda words=words: run(*words, SHADELOUPE_CACHE=next(_caches)),
            runs=15,
        )
        show(f"render {name} as a new process, cached: time", cached / base, "<= 1.15", f"{cached:.2f} s")
        show(f"render {name} as a new process, nothing cached: time", cold / base, "<= 1.4", f"{cold:.2f} s")


def testing():
    Path("scenes").mkdir()
    shaders = itertools.cycle(("toon", "dissolve", "lighting", "uv"))
    for number, name in zip(range(_SCENES), shaders, strict=False):
        text = f"size = [256, 256]\n[camera]\nposition = [0, 0, -2]\n[[object]]\nrotation = [0, {number}, 0]\n"
        Path(f"scenes/{number}.toml").write_text(f"{text}shader = '{FOLDER / name}.shader'\n")
    run(*SHADELOUPE, "test", "scenes", "--update")
    alone = seconds(lambda: [run(*SHADELOUPE, "test", f"scenes/{n}.toml") for n in range(_TIMED_ALONE)])
    [together] = in_turns(lambda: run(*SHADELOUPE, "test", "scenes"), runs=3, warm=False)
    show(f"test on {_SCENES} scenes, against a process each: rate", alone / _TIMED_ALONE * _SCENES / together, ">= 20")


def checking():
    cores, busy = (
        usable_cores(),
        (sys.executable, "-c", "d = {}\nfor n in range(10**7): d[str(n % 10**5)] = n"),
    )
    with ThreadPoolExecutor(cores) as threads:
        alone, together = in_turns(
            lambda: run(*busy), lambda: list(threads.map(lambda _: run(*busy), range(cores))), runs=1
        )
    show(f"the machine itself, {cores} busy processes against one: rate / {cores}", alone / together, "none")
    for copy in range(max(cores * 3 // 2, 4)):
        shutil.copytree(FOLDER, f"shaders/{copy}", ignore=shutil.ignore_patterns("*.toml", "*.py*"))
    one, many = (
        seconds(lambda jobs=jobs: run(*SHADELOUPE, "check", "shaders", *jobs, SHADELOUPE_CACHE=next(_caches)))
        for jobs in (("--jobs", 1), ())
    )
    show(
        f"check, nothing cached, against one worker: rate / {cores} cores",
        one / many / cores,
        ">= 0.8",
        f"{many:.1f} s",
    )


def measure():
    compileall.compile_dir(FOLDER.parent, quiet=1)  # as an install does; PYTHONDONTWRITEBYTECODE keeps a run from it
    start_up()
    testing()
    checking()

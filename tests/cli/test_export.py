import json
import subprocess
from pathlib import Path

import pytest
from studio import cli

from shadeloupe.effects import FOLDER

VALIDATORS = {
    "glsl": ["glslangValidator", "-V", "-o", "checked.bin"],
    "spirv": ["spirv-val", "--target-env", "vulkan1.2"],
}


def exported(path, target):
    result = cli("export", path, "--to", target, "-o", "out")
    assert result.exit_code == 0, result.output
    return json.loads(Path("out", f"{Path(path).stem}.json").read_text())["passes"]


@pytest.mark.parametrize("target", VALIDATORS)
@pytest.mark.parametrize("name", ["water.shader", "xray.shader", "outline.fsh"])
def test_validators_accept_it(studio, name, target):
    files = [stage["file"] for each in exported(FOLDER / name, target) for stage in each.get("stages", {}).values()]
    assert len(files) >= 2
    for file in files:
        done = subprocess.run([*VALIDATORS[target], f"out/{file}"], capture_output=True, text=True)
        assert done.returncode == 0, done.stdout + done.stderr


@pytest.mark.parametrize(("target", "mark"), [("wgsl", "@fragment"), ("msl", "[[fragment]]")])
def test_the_layout_and_state(studio, target, mark):
    (found,) = exported(studio.solid("test.shader", "Blend One One Cull Front ZWrite Off"), target)
    state = found["state"]
    assert (state["color_blend"]["destination"], state["cull"], state["depth_write"]) == ("one", "front", False)
    assert "_Color" in [each["name"] for each in found["layout"]] and "POSITION0" in found["attributes"]
    code = Path("out", found["stages"]["fragment"]["file"]).read_text()
    assert mark in code and found["stages"]["fragment"]["entry_point"] in code

import json
import os
import subprocess
import sys
import urllib.parse
from pathlib import Path

import pytest
from studio import AWKWARD, cli

WARNS = ("return k;", "float k = 2;")
KEYWORDS = "#pragma multi_compile _ A\n#pragma multi_compile _ B\n#pragma shader_feature C\n"


def codes(*arguments):
    return [each["code"] for each in json.loads(cli("check", "--json", *arguments).stdout)]


def test_exit_status(studio):
    path = studio.shader(*WARNS)
    assert (cli("check", path).exit_code, cli("check", path, "--strict").exit_code) == (0, 1)
    assert cli("check", studio.shader("return nothing;")).exit_code == 1
    assert cli("check", "absent.shader").exit_code == 2


def test_json_has_the_documented_keys(studio):
    (entry,) = json.loads(cli("check", studio.shader(*WARNS), "--json").stdout)
    assert list(entry) == ["file", "line", "column", "severity", "code", "message", "hint"]


@pytest.mark.parametrize("condition", ["defined(A)", "!defined(B)", "defined(C)"])
def test_each_keyword_is_compiled_on_and_off(studio, condition):
    result = cli("check", studio.shader(f"\n#if {condition}\nreturn nothing;\n#endif\nreturn 1;", KEYWORDS))
    assert result.exit_code == 1 and "nothing" in result.stderr


def test_all_variants(studio):
    path = studio.shader("\n#if defined(A) && !defined(B)\nreturn nothing;\n#endif\nreturn 1;", KEYWORDS)
    assert "2 of 8 variants" in cli("check", path).stderr
    assert "(with A" in cli("check", path, "--all-variants").stderr
    assert codes(path, "--all-variants", "--variant-limit", 4) == ["variants"]


def test_one_broken_file_does_not_stop_a_folder(studio):
    studio.write("all/a.shader", "Shader {")
    studio.shader(*WARNS, name="all/b.shader")
    studio.write("all/Cargo.toml", "[package]")
    assert codes("all") == ["shaderlab", "ignored-initializer"]


@pytest.mark.parametrize(
    ("code", "left"),
    [
        ("float k = 2; // shadeloupe: ignore ignored-initializer", 0),
        ("// shadeloupe: ignore ignored-initializer\nfloat k = 2;", 0),
        ("// shadeloupe: ignore-file ignored-initializer\n\nfloat k = 2;", 0),
        ("// shadeloupe: ignore ignored-initializer\n\nfloat k = 2;", 1),
        ("float k = 2; // shadeloupe: ignore double-alpha", 1),
    ],
)
def test_a_comment_silences(studio, code, left):
    assert len(codes(studio.shader("return k;", code))) == left


def test_a_config_file_silences(studio):
    studio.shader(*WARNS, name="game/a.shader")
    studio.shader("return nothing;", name="game/vendor/b.shader")
    studio.write("shadeloupe.toml", '\ufeff[check]\r\nignore = ["ignored-initializer"]\r\nexclude = ["game/vendor"]')
    assert codes("game") == []
    studio.write("shadeloupe.toml", "[check]\nignor = []")
    assert cli("check", "game").exit_code == 2


def test_names_stay_text(studio):
    path = studio.write(f"{AWKWARD}.shader", Path(studio.shader(*WARNS)).read_text())
    (result,) = json.loads(cli("check", path, "--format", "sarif").stdout)["runs"][0]["results"]
    assert urllib.parse.unquote(result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]) == path
    (annotation,) = cli("check", path, "--format", "github").stdout.splitlines()
    assert annotation.startswith("::warning file=") and annotation.count("::") == 2
    assert not any(line.startswith("::error") for line in cli("check", path).stderr.splitlines())


def test_a_plain_check_loads_no_driver(studio):
    script = "import sys, shadeloupe.cli\ntry: shadeloupe.cli.main()\nfinally: assert 'wgpu' not in sys.modules"
    for arguments in (["check", studio.shader("return 1;"), studio.fsh("gl_FragColor = vec4(1.0);")], ["--help"]):
        subprocess.run([sys.executable, "-c", script, *arguments], check=True, capture_output=True)


def test_the_pre_commit_hook(studio, monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
    hook = Path(__file__).parents[2] / "docs/examples/pre-commit"
    subprocess.run(["git", "init", "-q"], check=True)
    for body, passes in (("return 1;", True), ("return nothing;", False)):
        subprocess.run(["git", "add", "--", studio.shader(body, name="-my shader.Shader")], check=True)
        assert (subprocess.run([hook], capture_output=True).returncode == 0) == passes

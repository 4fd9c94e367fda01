import json
from pathlib import Path

from studio import assert_picture, cli, read_png


def shaders(studio, count):
    for number in range(count):
        studio.fsh(f"gl_FragColor = vec4(vec3(u_time + {number}.0 / 10.0), 1.0);", name=f"fx/{number}.fsh")


def test_shards_of_a_folder_do_each_file_once(studio):
    shaders(studio, 3)
    for shard, names in (("1/2", {"0", "2"}), ("2/2", {"1"}), ("4/4", set())):
        assert cli("render", "fx", "--size", 2, "--shard", shard, "-o", shard).exit_code == 0
        assert {path.name[0] for path in Path(shard).glob("*.png")} == names
        said = cli("test", "fx", "--size", 2, "--update", "--shard", shard).stdout
        assert {line[11] for line in said.splitlines() if line.startswith("UPDATED")} == names
    assert cli("test", "fx", "--size", 2).stdout == "3 passed\n"
    assert [cli("test", "fx", "--shard", bad).exit_code for bad in ("0/2", "3/2", "1", "a/b")] == [2] * 4


def test_shards_of_an_animation_keep_each_frames_number_and_time(studio):
    shaders(studio, 1)
    words = ("render", "fx/0.fsh", "--duration", 1, "--fps", 5, "--shard", "2/3", "-o")
    cli(*words, "out/%d.png")
    assert sorted(path.name for path in Path("out").iterdir()) == ["1.png", "4.png"]
    assert_picture(read_png("out/4.png"), [0.8] * 3)
    assert "in shards" in cli(*words, "a.gif").stderr
    assert "in shards" in cli(*words, "a.toml").stderr


def test_workers_report_what_one_does(studio):
    shaders(studio, 3)
    studio.fsh("gl_FragColor = nonsense();", name="fx/bad.fsh")
    one, two = (cli("check", "fx", "--json", "--jobs", jobs) for jobs in (1, 2))
    assert (one.exit_code, len(json.loads(one.stdout))) == (1, 1)
    assert (two.exit_code, two.stdout, two.stderr) == (1, one.stdout, one.stderr)

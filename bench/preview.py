"""The preview, as a client sees it through its socket."""

import itertools
import json
import os
import statistics
import subprocess
import time
from pathlib import Path

from common import SHADELOUPE, in_turns, seconds, show
from websockets.sync.client import connect

from shadeloupe.effects import FOLDER
from shadeloupe.model.diagnostics import Report
from shadeloupe.model.values import Reference
from shadeloupe.pipeline.options import read_options
from shadeloupe.pipeline.runner import Runner

_RELOADS = 1000
_edits = itertools.count(1)


def save(name, text):
    """Each save has a constant that no compiler or driver has seen."""
    Path(f"{name}.new").write_text(text.replace("EDIT", f"{1 + (next(_edits) + time.time() % 1) / 1e4:.7f}"))
    os.replace(f"{name}.new", name)


class Client:
    def __init__(self, name):
        words = [*SHADELOUPE, "preview", name, "--no-browser"]
        self.server = subprocess.Popen(words, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        address = self.server.stdout.readline().strip().replace("http", "ws").replace("?token=", "")
        self.socket, self.name, self.version = connect(f"{address}/socket", max_size=None, proxy=None), name, -1

    def picture(self, **choices):
        request = {"id": 0, "ask": "picture", "version": self.version, "choices": {"source": self.name, **choices}}
        self.socket.send(json.dumps(request))
        is_stale = False
        while "changed" in (answer := json.loads(self.socket.recv().partition(b"\n")[0])):
            is_stale = True
        assert "errors" not in answer, answer
        self.version = answer.get("version", self.version)
        if is_stale:
            self.picture(**choices)

    def reload(self, text):
        save(self.name, text)
        assert b"changed" in self.socket.recv(20)
        self.picture()

    def processor_seconds(self):
        return (
            sum(int(each.read_text().split()[0]) for each in Path(f"/proc/{self.server.pid}/task").glob("*/schedstat"))
            / 1e9
        )

    def megabytes(self):
        """With its compiler's."""
        children = "".join(each.read_text() for each in Path(f"/proc/{self.server.pid}/task").glob("*/children"))
        return (
            sum(int(Path(f"/proc/{pid}/statm").read_text().split()[1]) for pid in [self.server.pid, *children.split()])
            / 256
        )

    def close(self):
        self.socket.close()
        self.server.terminate()
        self.server.communicate()


def as_previewed(runner, name):
    """The options that draw the preview's frame, which has the showcase's surroundings."""
    options = read_options({"showcase": True})
    return runner.load(Reference(name), options, Report()).dressed(options)


def least_for_a_save(runner, text, options):
    """The time inside Slang, and inside the driver for the pipeline and one frame."""
    spent, run = [], runner.builder.slang._run

    def timed(*arguments):
        start, answer = time.perf_counter(), run(*arguments)
        spent.append(time.perf_counter() - start)
        return answer

    save("base/toon.shader", text)
    runner.builder.slang._run = timed
    frame = runner.load(Reference("base/toon.shader"), options, Report()).frame(0, options)
    runner.builder.slang._run = run
    return sum(spent) + seconds(lambda: runner.capture(frame))


def saving_and_sliding():
    text = (FOLDER / "toon.shader").read_text().replace("0.2 * rim", "0.2 * rim * EDIT")
    Path("base").mkdir()
    save("toon.shader", text)
    client, runner = Client("toon.shader"), Runner()
    client.picture()
    options = as_previewed(runner, "toon.shader")
    time.sleep(0.5)
    pairs = [(seconds(lambda: client.reload(text)), least_for_a_save(runner, text, options)) for _ in range(16)][1:]
    own, base = map(statistics.median, zip(*pairs, strict=True))
    show("save to picture, against Slang, pipeline and draw: time", own / base, "<= 1.3", f"{own * 1000:.0f} ms")

    compiled = set(os.listdir(os.environ["SHADELOUPE_CACHE"]))
    [slide] = in_turns(lambda: client.picture(values={"_Rim": [next(_edits) / 1000]}), runs=60)
    [still] = in_turns(lambda: client.picture(time=next(_edits)), runs=60)
    assert compiled == set(os.listdir(os.environ["SHADELOUPE_CACHE"]))
    show("a slider, against drawing and sending a frame: time", slide / still, "<= 2", f"{slide * 1000:.0f} ms")

    before = client.processor_seconds()
    time.sleep(10)
    show("a paused picture: % of a core", (client.processor_seconds() - before) * 10, "< 1")
    client.close()


def reloading():
    text = "void main() { gl_FragColor = texture2D(u_texture, v_tex_coord) * EDIT; }"
    save("a.fsh", text)
    client, sizes = Client("a.fsh"), []
    client.picture()
    time.sleep(0.5)
    for _ in range(_RELOADS):
        client.reload(text)
        sizes.append(client.megabytes())
    early, late = max(sizes[100:300]), max(sizes[-200:])
    show(f"memory after {_RELOADS:,} reloads, against after 300", late / early, "flat", f"{late:.0f} MB")
    client.close()


def measure():
    saving_and_sliding()
    reloading()

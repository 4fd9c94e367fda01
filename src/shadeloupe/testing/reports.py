"""The HTML report of failed tests, and JUnit XML."""

import base64
import html
import re
import string
from collections.abc import Sequence
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

from shadeloupe.assets.files import replacing
from shadeloupe.assets.pictures import encode_png
from shadeloupe.model.diagnostics import input_error
from shadeloupe.testing.snapshots import Outcome

_SIGNATURE = '<meta name="generator" content="shadeloupe">'
_AMPLIFIED = 8
_SLIDER = '<input type="range" aria-label="Wipe" oninput="parentNode.style.setProperty(`--at`, value + `%`)">'


def _image(pixels: np.ndarray, attributes: str = "") -> str:
    color = pixels[..., :3] if pixels.ndim == 3 else np.dstack([pixels] * 3)
    encoded = base64.b64encode(encode_png(np.dstack([color, np.full(color.shape[:2], 255)]).astype(np.uint8))).decode()
    return f'<img alt="" {attributes} src="data:image/png;base64,{encoded}">'


def _section(outcome: Outcome) -> str:
    expected, actual = outcome.expected, outcome.actual
    shown = {
        label: _image(pixels) for label, pixels in (("Expected", expected), ("Actual", actual)) if pixels is not None
    }
    if expected is not None and actual is not None and expected.shape == actual.shape:
        change = np.minimum(np.abs(actual.astype(np.int16) - expected) * _AMPLIFIED, 255)
        shown[f"Difference × {_AMPLIFIED}"] = _image(change)
        shown["Wipe: expected, then actual"] = (
            f'<div class="wipe">{_image(actual)}{_image(expected, "class=over")}{_SLIDER}</div>'
        )
        if change[..., 3].any():
            alphas = {"Expected alpha": expected, "Actual alpha": actual, f"Difference in alpha × {_AMPLIFIED}": change}
            shown |= {label: _image(pixels[..., 3]) for label, pixels in alphas.items()}
    figures = "".join(f"<figure>{content}<figcaption>{label}</figcaption></figure>" for label, content in shown.items())
    command = f"<p>Debug the worst pixel:</p><pre class=command>{html.escape(outcome.command)}</pre>" * bool(
        outcome.command
    )
    heading = f"<h2>{html.escape(outcome.name)}</h2><pre>{html.escape(outcome.reason)}</pre>"
    return f"<section>{heading}<div class=row>{figures}</div>{command}</section>"


def write_html(outcomes: Sequence[Outcome], renderer: str, path: Path) -> None:
    if path.is_file() and _SIGNATURE.encode() not in path.read_bytes():
        raise input_error("overwrite", "this page is not a report, so it is not written over", path)
    failed = [outcome for outcome in outcomes if outcome.status == "failed"]
    template = string.Template(Path(__file__).with_name("report.html").read_text("utf-8"))
    summary = html.escape(f"{len(failed)} of {len(outcomes)} failed, drawn by {renderer}")
    with replacing(path) as partial:
        page = template.substitute(signature=_SIGNATURE, summary=summary, sections="\n".join(map(_section, failed)))
        partial.write_text(page, "utf-8", "backslashreplace")


def write_junit(outcomes: Sequence[Outcome], path: Path, inputs: Sequence[Path]) -> None:
    def legal(text: str) -> str:
        return re.sub("[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "\ufffd", text)

    counts = {"tests": str(len(outcomes)), "failures": str(sum(outcome.status == "failed" for outcome in outcomes))}
    root = ElementTree.Element("testsuites", counts)
    suite = ElementTree.SubElement(root, "testsuite", counts, name="shadeloupe")
    for outcome in outcomes:
        case = ElementTree.SubElement(suite, "testcase", classname="shadeloupe", name=legal(outcome.name))
        if outcome.status == "failed":
            ElementTree.SubElement(case, "failure", message=legal(outcome.reason)).text = legal(outcome.command)
    with replacing(path, inputs) as partial:
        ElementTree.ElementTree(root).write(partial, "utf-8", xml_declaration=True)

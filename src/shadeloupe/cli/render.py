"""`shadeloupe render`"""

from pathlib import Path
from typing import Any

import click

from shadeloupe.cli.messages import progress, show
from shadeloupe.cli.options import drawing_options
from shadeloupe.model.diagnostics import Report


@click.command("render")
@click.argument("source", metavar="INPUT")
@click.option(
    "-o", "--output", required=True, metavar="OUT", help=".png .npy .exr .gif .webp .apng .mp4 .webm frame_%04d.png"
)
@drawing_options()
def command(source: str, output: str, adapter: str | None, **given: Any) -> None:
    """Draw a shader or a scene to a picture or a clip.

    INPUT is a .shader, a .fsh, a shader in a .swift file, or a scene .toml.
    """
    from shadeloupe.assets.outputs import Output
    from shadeloupe.assets.values import reference
    from shadeloupe.pipeline.options import read_options
    from shadeloupe.pipeline.renderer import Pipeline

    destination = Output(Path(output), animated=given["duration"] is not None or given["turntable"])
    options, report, pipeline = read_options(given, destination.floats), Report(show), Pipeline(adapter)
    subject = pipeline.load(reference(source), options, report)
    pictures = progress(pipeline.pictures(subject, options, report), options.frame_count, "Drawing")
    destination.write(pictures, options.frame_count, options.fps, subject.assets.files, report)

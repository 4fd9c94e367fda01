"""The options of every verb that draws. pipeline/options.py checks their values."""

import re
from collections.abc import Callable
from typing import Any, TypeVar

import click

F = TypeVar("F", bound=Callable[..., Any])
PATH = click.Path(readable=False)  # for shell completion; the verbs check paths themselves
COMPILING = ("include_dirs", "defines", "color_space", "pipeline", "unity_includes", "swift", "frag_coord")
STILL = (
    *COMPILING,
    "size",
    "time",
    "set",
    "keywords",
    "mesh",
    "stage",
    "texture",
    "background",
    "msaa",
    "in_atlas",
    *("camera", "orbit", "pan", "zoom", "light", "light_color", "tint", "alpha", "blend", "rect", "clip_rect", "mask"),
    "adapter",
)


def _words(listed: str) -> Callable[[click.Context, click.Parameter, str], list[str]]:
    return lambda _, __, start: [word for word in listed.split() if word.startswith(start)]


OPTIONS = {
    "size": click.option("--size", metavar="WxH", help="Default 512x512; for a .fsh, its texture's size."),
    "time": click.option("--time", metavar="T", help="The instant to draw, in seconds. Default 0."),
    "duration": click.option("--duration", metavar="S", help="Draw an animation of this many seconds."),
    "fps": click.option("--fps", metavar="N", help="Frames a second. Default 30."),
    "set": click.option(
        "--set", metavar="NAME=VALUE", multiple=True, help="0.5, 1,0,0,1, #ff8800, a colour name or an image."
    ),
    "keywords": click.option(
        "--keyword", "keywords", metavar="K", multiple=True, help="Enable a keyword; K=off disables it."
    ),
    "include_dirs": click.option(
        "-I", "include_dirs", metavar="DIR", type=PATH, multiple=True, help="Look for includes here too."
    ),
    "defines": click.option("-D", "defines", metavar="X=1", multiple=True, help="Define a macro."),
    "mesh": click.option(
        "--mesh",
        metavar="M",
        shell_complete=_words("sphere cube quad plane cylinder capsule grid screen"),
        help="sphere, cube, quad, plane, cylinder, capsule, grid, screen or a file.",
    ),
    "stage": click.option(
        "--stage",
        metavar="S",
        shell_complete=_words("object backdrop effect sky sprite ui"),
        help="object, backdrop, effect, sky, sprite or ui.",
    ),
    "turntable": click.option("--turntable", is_flag=True, help="Turn the camera once over the duration."),
    "sweep": click.option("--sweep", metavar="NAME=A:B:N", help="Draw N values of a property as a labelled sheet."),
    "texture": click.option("--texture", metavar="FILE", type=PATH, help="The sprite of a .fsh, or the main texture."),
    "background": click.option("--background", metavar="C", help="A colour, transparent or sky."),
    "color_space": click.option(
        "--color-space",
        metavar="gamma|linear",
        shell_complete=_words("gamma linear"),
        help="Default: the project's, else gamma.",
    ),
    "msaa": click.option("--msaa", metavar="1|4", help="Default 4, and 1 for screen and sprites."),
    "pipeline": click.option(
        "--pipeline",
        metavar="builtin|urp",
        shell_complete=_words("builtin urp"),
        help="Default: the project's, else the shader's.",
    ),
    "unity_includes": click.option(
        "--unity-includes", metavar="DIR", type=PATH, help="Use your own Unity's CGIncludes."
    ),
    "swift": click.option("--swift", metavar="FILE", type=PATH, help="Read a .fsh's uniforms from Swift source."),
    "in_atlas": click.option("--in-atlas", is_flag=True, help="Draw the sprite as a packed atlas entry."),
    "frag_coord": click.option("--frag-coord", metavar="metal|opengl", help="gl_FragCoord from the top or the bottom."),
    "camera": click.option("--camera", metavar="NAME", help="A camera of a .unity file. Default: the main one."),
    "orbit": click.option("--orbit", metavar="YAW,PITCH", help="Turn the camera about what it looks at, in degrees."),
    "pan": click.option("--pan", metavar="X,Y", help="Move the camera right and up, in heights of the picture."),
    "zoom": click.option("--zoom", metavar="F", help="Bring the camera F times as near."),
    "light": click.option("--light", metavar="PITCH,YAW", help="The main light's Euler angles. Default 50,-30."),
    "light_color": click.option("--light-color", metavar="C", help="The main light's colour."),
    "tint": click.option("--tint", metavar="C", help="The colour of a sprite, a UI image or a mesh's vertices."),
    "alpha": click.option("--alpha", metavar="A", help="The alpha of a SpriteKit node."),
    "blend": click.option("--blend", metavar="MODE", help="The blend mode of a SpriteKit node."),
    "rect": click.option("--rect", metavar="WxH", help="The size in pixels of a UI image."),
    "clip_rect": click.option("--clip-rect", metavar="X0,Y0,X1,Y1", help="A RectMask2D, in pixels from the middle."),
    "mask": click.option("--mask", metavar="IMAGE", type=PATH, help="A UI Mask, which clips by stencil."),
    "adapter": click.option("--adapter", metavar="NAME", help="Words from a line of 'shadeloupe info'."),
}


def _shard(_: click.Context, __: click.Parameter, raw: str | None) -> slice:
    match = re.fullmatch(r"\s*([0-9]{1,9})\s*/\s*([0-9]{1,9})\s*", "1/1" if raw is None else raw)
    if not match or not 1 <= int(match[1]) <= int(match[2]):
        raise click.BadParameter("expected K/N with K from 1 to N, such as 2/4")
    return slice(int(match[1]) - 1, None, int(match[2]))


shard_option = click.option(
    "--shard", metavar="K/N", callback=_shard, help="Do only every Nth file or frame, from the Kth."
)


def drawing_options(*names: str) -> Callable[[F], F]:
    """Adds the options of these names, or all of them."""

    def add(function: F) -> F:
        for name in reversed(names or OPTIONS):
            function = OPTIONS[name](function)
        return function

    return add

"""Takes work out of the preview: files beside the input, and text to copy."""

import hashlib
import secrets
from pathlib import Path

from msgspec.structs import replace

from shadeloupe.assets import clips, patterns
from shadeloupe.assets.batches import refuse_inputs, replacing_together
from shadeloupe.assets.outputs import Output
from shadeloupe.assets.pictures import encode_png
from shadeloupe.assets.scene_writer import scene_text
from shadeloupe.assets.values import as_texture
from shadeloupe.model import shell, unpacked
from shadeloupe.model.color import to_bytes
from shadeloupe.model.diagnostics import Report, input_error
from shadeloupe.model.options import Options
from shadeloupe.model.values import Reference, TextureSpec, Value
from shadeloupe.pipeline.options import as_words, read_flags
from shadeloupe.preview import pictures
from shadeloupe.preview.choices import Choices
from shadeloupe.preview.viewer import Viewer
from shadeloupe.unity.material_writer import meta_text
from shadeloupe.unity.project.index import guid_of
from shadeloupe.unity.project.serialized import meta_of

_SUFFIXES = (".png", ".toml", ".mat", *clips.WRITERS)


def command_line(viewer: Viewer, choices: Choices) -> str:
    """It has the showcase's choices as flags, since it is to draw what the page shows."""
    source, time = viewer.subject(choices).source, viewer.time_of(choices)
    verb, words = "render", as_words(viewer.given | {"time": repr(time) if time else None})
    if watch := choices.watch:
        verb, words = "debug", [*words, "--watch", f"{watch.file}:{watch.line}:{watch.expression}"]
    elif node := choices.node:
        verb, words = "debug", [*words, "--watch", f"{node.file}:{node.name}"]
    elif choices.view != "picture":
        words += ["--view", choices.view]
    return shell.command_line(
        map(unpacked.shown, ["shadeloupe", verb, source.text, *words, "-o", f"{source.path.stem}.png"])
    )


def _to_keep(viewer: Viewer, choices: Choices, with_showcase: bool) -> Options:
    """The options of what becomes the user's own: a material, a scene or code."""
    options = viewer.options if with_showcase else viewer.undressed(choices)
    return replace(options, time=viewer.time_of(choices))


def swift(viewer: Viewer, choices: Choices, with_showcase: bool = False) -> str:
    subject, options = viewer.subject(choices), _to_keep(viewer, choices, with_showcase)
    return subject.engine.script(subject.scene(options.time, options))


class Saving:
    """One save. It gathers its files first, so that the user can be asked about any that exist."""

    def __init__(self, viewer: Viewer, choices: Choices, name: str, with_showcase: bool = False) -> None:
        self._viewer, self._choices, self._subject = viewer, choices, viewer.subject(choices)
        self._path = viewer.opened.destination(self._subject.source, name, _SUFFIXES)
        self._options = _to_keep(viewer, choices, with_showcase)
        self._files: dict[Path, bytes] = {}
        self._guids: dict[Path, str] = {}
        # What their `.meta` files must tell: the images that are cube maps, and the names of those that are built in.
        self._cubes, self._built_in = set[Path](), dict[Path, str]()
        self.report = Report()

    def _moved(self, path: Path) -> Path:
        """A dropped image is copied beside what refers to it."""
        if not self._viewer.opened.is_temporary(path):
            return path
        copy, content = (
            self._viewer.opened.destination(self._subject.source, path.name, [path.suffix.lower()]),
            path.read_bytes(),
        )
        if self._files.get(copy, copy.read_bytes() if copy.is_file() else content) != content:
            copy = copy.with_stem(f"{copy.stem} {hashlib.sha256(content).hexdigest()[:6]}")
        if not copy.exists():
            self._files[copy] = content
        return copy

    def _guid(self, source: Path) -> str:
        """A file that Unity has not yet seen gets the `.meta` file that holds its GUID."""
        path = self._moved(source)
        if guid := guid_of(path):
            return guid
        if not path.resolve().is_relative_to(self._viewer.opened.folder.resolve()) or meta_of(path).is_symlink():
            raise input_error(
                "not-found", "a material cannot name this file, which has no .meta file", path, "import it in Unity"
            )
        guid = self._guids.setdefault(path, secrets.token_hex(16))
        name = self._built_in.get(source)
        self._files[meta_of(path)] = meta_text(
            path, guid, source in self._cubes, name not in patterns.NOT_COLOR, name in patterns.CLAMPED
        )
        return guid

    def _as_file(self, value: Value) -> Value:
        """Unity has none of our built-in images, so each is saved as a dropped one is."""
        if not isinstance(value, TextureSpec) or not value.file or (name := value.file.text) not in patterns.NAMES:
            return value
        opened = self._viewer.opened
        path = opened.uploads[opened.upload(f"{name}.png", encode_png(to_bytes(patterns.pattern(name))))]
        self._built_in[path] = name
        return replace(value, file=Reference(str(path)))

    def _material(self, number: int) -> bytes:
        values = {name: self._as_file(value) for name, value in self._options.values.items()}
        texture = self._options.texture and as_texture(self._as_file(self._options.texture))
        cubes = (
            values.get(each.name) for section in self._viewer.sections for each in section.controls if each.is_cube
        )
        self._cubes = {each.file.path for each in cubes if isinstance(each, TextureSpec) and each.file}
        scene = self._subject.scene(self._options.time, replace(self._options, values=values, texture=texture))
        return self._subject.engine.material_file(scene, number, self._path.stem, self._guid, self.report)

    def write(self, material: int, duration: float, overwrite: bool) -> tuple[list[Path], list[Path]]:
        """The files that were written, or else those that are in the way."""
        path, suffix, inputs = self._path, self._path.suffix.lower(), self._viewer.assets.files
        if suffix == ".png":
            self._files[path] = encode_png(pictures.picture(self._viewer, self._choices)[0])
        elif suffix == ".toml":
            self._files[path] = scene_text(self._subject.standalone(self._options), path.parent, self._moved)
        elif suffix == ".mat":
            self._files[path] = self._material(material)
        paths = list(dict.fromkeys([*self._files, path]))
        refuse_inputs(paths, inputs)
        if not overwrite and (existing := [each for each in paths if each.exists()]):
            return [], existing

        with replacing_together(inputs) as batch:
            for each, content in self._files.items():
                batch.stage(each).write_bytes(content)
        if suffix in clips.WRITERS:
            self._write_clip(duration)
        return paths, []

    def _write_clip(self, duration: float) -> None:
        """Each frame is what the page would show at its time."""
        viewer, choices = self._viewer, self._choices
        clip, output = read_flags({"duration": repr(duration)}), Output(self._path, animated=True, numbered=False)
        instants = (replace(choices, time=choices.time + number / clip.fps) for number in clip.frame_numbers)
        frames = (pictures.picture(viewer, instant)[0].copy() for instant in instants)
        output.write(frames, clip.frame_numbers, clip.fps, viewer.assets.files, self.report)

"""Reading inputs and writing outputs, with errors that name the file."""

import contextlib
import os
import secrets
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

from shadeloupe.model import limits
from shadeloupe.model.diagnostics import Error, InputError, Location, input_error, suggest
from shadeloupe.model.values import NOWHERE

PARTIAL_FILES: set[Path] = set()  # those being written now
_LFS_POINTER = b"version https://git-lfs"


def folded(name: str) -> str:
    """A file name as Windows and macOS compare it."""
    return unicodedata.normalize("NFC", name).casefold()


def missing(path: Path, at: Location = NOWHERE, built_in: Iterable[str] = ()) -> InputError:
    """The error for a file that is not there, with the nearest name that is."""
    gap = next((part for part in (path, *path.parents) if os.path.isdir(part.parent)), path)
    names = []
    with contextlib.suppress(OSError):
        names = os.listdir(gap.parent)
    hint = suggest(gap.name, [*names, *built_in], f"built in are: {', '.join(built_in)}" if built_in else "")
    return input_error("not-found", f"there is no file '{path}'", at, hint)


def require_file(path: Path, at: Location = NOWHERE, largest: int = limits.MESH_BYTES) -> None:
    if not os.path.exists(path):
        raise missing(path, at)
    if not path.is_file():
        raise input_error("unreadable", f"'{path}' is {'a folder' if path.is_dir() else 'not a plain file'}", at)
    if path.stat().st_size > largest:
        raise input_error("limit", f"the file is larger than {largest >> 20} MB", path)
    with reading(path, "file"), path.open("rb") as file:
        if file.read(len(_LFS_POINTER)) == _LFS_POINTER:
            raise input_error("unreadable", "this is a Git LFS pointer, not the file itself", path, "run git lfs pull")


@contextlib.contextmanager
def reading(path: Path, kind: str) -> Iterator[None]:
    """Stops a decoder's exceptions, of which each library has many kinds, at the boundary."""
    try:
        yield
    except Error:
        raise
    except Exception as error:
        reason = getattr(error, "strerror", None) or str(error) or type(error).__name__
        raise input_error("unreadable", f"cannot read this {kind}: {reason}", path) from error


def read_text(path: Path, at: Location = NOWHERE, largest: int = limits.SOURCE_BYTES) -> str:
    """Bytes that are not UTF-8, as in a comment saved in a local code page, become U+FFFD."""
    require_file(path, at, largest)
    with reading(path, "file"):
        text = path.read_text("utf-8-sig", errors="replace")
    if "\0" in text:
        raise input_error("encoding", "this is UTF-16 or a binary file, not UTF-8 text", path, "save it as UTF-8")
    return text


def refuse_input(output: Path, inputs: Iterable[Path]) -> None:
    if os.path.exists(output) and any(os.path.exists(path) and output.samefile(path) for path in inputs):
        raise input_error("overwrite", "this file is an input, so it is not written over", output, "choose another -o")


@contextlib.contextmanager
def replacing(path: Path, inputs: Iterable[Path] = ()) -> Iterator[Path]:
    """Gives a path to write to, which becomes `path` only if the block ends well.

    `inputs` is read at the end, so it may grow while the block runs.
    """
    try:
        real = Path(os.path.realpath(path))
    except ValueError as error:  # a name from an atlas may hold anything
        raise input_error("unwritable", f"a file cannot have this name here: {error}", path) from error
    partial = real.with_name(f".{secrets.token_hex(6)}.partial{path.suffix}")
    PARTIAL_FILES.add(partial)
    try:
        if real.exists() and not real.is_file():
            raise input_error("unwritable", f"this is {'a folder' if real.is_dir() else 'not a plain file'}", path)
        real.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        refuse_input(path, inputs)
        partial.replace(real)
    except OSError as error:
        raise input_error("unwritable", f"cannot write this file: {error.strerror or error}", path) from error
    finally:
        with contextlib.suppress(OSError):
            partial.unlink()
        PARTIAL_FILES.discard(partial)

"""Compiled results on disk, keyed on all that went into them."""

import contextlib
import functools
import hashlib
import os
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

import msgspec
import platformdirs

from shadeloupe.compiler.slang import library_path

T = TypeVar("T")
_DIGEST_BYTES = 32


def cache_folder() -> Path:
    return Path(os.environ.get("SHADELOUPE_CACHE") or platformdirs.user_cache_dir("shadeloupe"))


@functools.cache
def _toolchain() -> bytes:
    """Identifies Slang's version and our own code between a source and its program."""
    package = Path(__file__).parents[1]
    digest = hashlib.sha256(f"{library_path().name} {library_path().stat().st_size}".encode())
    for folder in ("model", "compiler", "dialect", "unity/source", "spritekit", "check"):
        for path in sorted((package / folder).glob("*.*")):
            digest.update(path.read_bytes())
    return digest.digest()


def key_of(*inputs: object) -> str:
    return hashlib.sha256(_toolchain() + ascii(inputs).encode()).hexdigest()


def cached(key: str, kind: type[T], compute: Callable[[], T]) -> T:
    """What is stored under `key`, else what `compute` gives. A broken or read-only cache only costs time."""
    path = cache_folder() / key
    with contextlib.suppress(OSError, msgspec.DecodeError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[_DIGEST_BYTES:]).digest() == stored[:_DIGEST_BYTES]:
            return msgspec.msgpack.decode(stored[_DIGEST_BYTES:], type=kind)
    result = compute()
    with contextlib.suppress(OSError, UnicodeEncodeError):
        content = msgspec.msgpack.encode(result)
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            partial = Path(folder, key)
            partial.write_bytes(hashlib.sha256(content).digest() + content)
            partial.replace(path)
    return result

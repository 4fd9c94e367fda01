"""The library of effects. Each is a shader with a scene of the same name, listed in index.toml."""

import tomllib
from pathlib import Path
from typing import NamedTuple

FOLDER = Path(__file__).parent


class Effect(NamedTuple):
    name: str
    summary: str
    techniques: list[str]

    @property
    def scene(self) -> Path:
        return FOLDER / f"{self.name}.toml"

    @property
    def files(self) -> list[Path]:
        return sorted(FOLDER.glob(f"{self.name}.*"))

    @property
    def engine(self) -> str:
        return "SpriteKit" if self.scene.with_suffix(".fsh").exists() else "Unity"


def library() -> dict[str, Effect]:
    return {
        name: Effect(name, **entry) for name, entry in tomllib.loads((FOLDER / "index.toml").read_text("utf-8")).items()
    }

"""A SpriteRenderer's sprite, from the import settings of its texture."""

from typing import Any

from msgspec.structs import replace

from shadeloupe.assets.files import reading
from shadeloupe.model.diagnostics import Location, input_error
from shadeloupe.model.scene import Sprite
from shadeloupe.model.values import Reference, TextureSpec
from shadeloupe.unity.project.importers import importer_of, names_by_id
from shadeloupe.unity.project.serialized import is_built_in, meta_of
from shadeloupe.unity.project.store import Store
from shadeloupe.unity.scenes.things import Thing

_PIVOTS = ((0.5, 0.5), (0, 1), (0.5, 1), (1, 1), (0, 0.5), (1, 0.5), (0, 0), (0.5, 0), (1, 0))  # by alignment
_SQUARE = "311925a002f4447b3a28927169b83ea6"  # of the 2D Sprite package
_MULTIPLE = 2


def _pivot(entry: Thing, key: str) -> tuple[float, float]:
    alignment = int(entry.number("alignment", 0, 0))
    x, y = _PIVOTS[alignment] if alignment < len(_PIVOTS) else entry.vector(key, 0.5, 0.5)
    return float(x), float(y)


def sprite_of(pointer: dict[str, Any], store: Store, at: Location) -> Sprite:
    if pointer.get("guid") == _SQUARE:
        return Sprite(TextureSpec(Reference("white")), pixels_per_unit=1.0)
    if is_built_in(pointer):
        raise input_error("not-found", "the sprite is one of Unity's own", at, "use an image of the project")
    path = store.file_of(pointer, "sprite", at)
    store.assets.image(Reference(str(path)))
    importer = Thing(
        "TextureImporter", importer_of(path, "TextureImporter", store.assets), Location(str(meta_of(path)))
    )
    sprite = Sprite(
        TextureSpec(Reference(str(path))), pixels_per_unit=importer.number("spritePixelsToUnits", 100, 1e-3)
    )
    if importer.whole("spriteMode", 1) != _MULTIPLE:
        return replace(
            sprite, pivot=_pivot(importer, "spritePivot"), border=importer.vector("spriteBorder", 0, 0, 0, 0)
        )
    with reading(meta_of(path), "import settings"):
        name = names_by_id(importer.fields).get(pointer["fileID"])
    for entry in (Thing("sprite", each, importer.at) for each in importer.listed("spriteSheet.sprites")):
        if entry.get("internalID") == str(pointer["fileID"]) or (name and entry.get("name") == name):
            x, y, width, height = (entry.number(f"rect.{key}") for key in ("x", "y", "width", "height"))
            return replace(
                sprite,
                rect=(x, y, width, height),
                pivot=_pivot(entry, "pivot"),
                border=entry.vector("border", 0, 0, 0, 0),
            )
    raise input_error("not-found", f"'{path}' has no sprite &{pointer['fileID']}", at, "assign it again in Unity")

"""Names what a scene holds that is not drawn, or is drawn otherwise than in Unity."""

from shadeloupe.model.diagnostics import Place, Report

NAMED_KINDS = {
    "MonoBehaviour": "scripts",
    **dict.fromkeys(("ParticleSystemRenderer", "ParticleSystem", "ParticleRenderer", "VisualEffect"), "particles"),
    "Terrain": "terrain",
    **dict.fromkeys(("TextMesh", "GUIText"), "text"),
    **dict.fromkeys(("Canvas", "GUITexture"), "UI canvases"),
    **dict.fromkeys(("LineRenderer", "TrailRenderer"), "lines and trails"),
    **dict.fromkeys(("Animator", "Animation"), "animation"),
    **dict.fromkeys(("LensFlare", "Halo"), "flares and halos"),
    **dict.fromkeys(("TilemapRenderer", "SpriteShapeRenderer"), "tilemaps and sprite shapes"),
    "Projector": "projectors",
    "BillboardRenderer": "billboards",
    "SpriteMask": "sprite masks",
    "SortingGroup": "sorting groups",
    "LightProbeGroup": "light probes",
}
# The scripts of TextMeshPro and of a Canvas's Text, which live in packages.
TEXT_SCRIPTS = (
    "9541d86e2fd84c1d9990edf0852d74ab",
    "f4688fdb7df04437aeb418b961361dc5",
    "5f7201a12d95ffc409449d95f23cf332",
)
_NAMES_SHOWN = 4


class Omissions:
    def __init__(self) -> None:
        self._names: dict[str, dict[str, None]] = {}

    def add(self, what: str, name: str = "") -> None:
        self._names.setdefault(what, {})[name.rpartition("/")[2]] = None

    def report(self, report: Report, at: Place) -> None:
        parts = []
        for what, found in self._names.items():
            names = list(filter(None, found))
            more = f" and {len(names) - _NAMES_SHOWN} more" * (len(names) > _NAMES_SHOWN)
            parts.append(what + f" ({', '.join(names[:_NAMES_SHOWN])}{more})" * bool(names))
        if parts:
            hint = "a scene .toml with base = this file can add what scripts would supply" * ("scripts" in self._names)
            report.warn("left-out", f"left out: {'; '.join(parts)}", at, hint)

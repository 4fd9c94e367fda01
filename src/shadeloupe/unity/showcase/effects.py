"""What only an image effect needs: its picture under the right names, a scene that it bears on, and a close look."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from shadeloupe.model.scene import Camera, Fog
from shadeloupe.model.values import Color
from shadeloupe.showcase import samples
from shadeloupe.showcase.choices import Choice, Showcase
from shadeloupe.showcase.trials import Trials
from shadeloupe.unity.blits import ALL_PASSES, COPY
from shadeloupe.unity.frame.image_effects import SOURCE_NAMES
from shadeloupe.unity.frame.stage_choice import SEES_THE_SCENE
from shadeloupe.unity.showcase import variations
from shadeloupe.unity.showcase.cameras import CORNERS, holds_rays
from shadeloupe.unity.showcase.dressing import Dresser
from shadeloupe.unity.showcase.keys import added
from shadeloupe.unity.showcase.slots import Slots

if TYPE_CHECKING:
    from shadeloupe.unity.showcase.candidates import Candidate

_COPY = r"\b(buffer|blur\w*|screen|scene|source|original|prev\w*|history|rt|target|temp|small)\b"
FOG = added("fog", Fog(color=Color(0.75, 0.8, 0.9), density=0.25), "it applies the scene's fog")
_SHALLOW = added("camera", Camera(far=8), "it reads depth as a part of the camera's range")
_GLARING = (
    added("camera", Camera(hdr=True), "it works on what is brighter than white"),
    Choice("light_intensity", "2.5", ""),
)
_FURTHER = tuple(Choice("zoom", each, "what it draws is larger than the stage") for each in ("0.3", "0.08"))
_EARLIER_FRAME = f"{COPY} _Region=1,1,0.07,0"  # the picture, moved aside
_MOST_PASSES, _SEVERAL_TAPS, _MAGNIFIED = 4, 3, "6"
# Of an effect's mean change to the picture. A pixel is a larger part of a trial picture than of the real one.
_FAINT, _FAINT_FOR_A_FILTER, _NO_PART, _NEXT_TO_NOTHING = 0.04, 0.07, 0.012, 0.002
_A_STEP, _FRAMES = 2 / 255, 40
_FAINT_FOR_A_GRADE, _MUCH_ALIKE = 0.12, 0.9  # with no original beside it, a picture in other tones looks unchanged


def _blits(showcase: Showcase) -> list[str]:
    return [each.text for each in showcase.choices if each.keyword == "blits"]


def fed(dresser: Dresser, showcase: Showcase) -> Iterator[Choice]:
    """Its blits, with the picture in each texture that a script would put it in, and the corners that rays need."""
    slots, blits = dresser.slots, _blits(showcase)
    sound = sorted(set(range(len(slots.passes))) - slots.diagnostic_passes)
    ends_by_debugging = not blits and sound and len(slots.passes) - 1 not in sound
    blits = blits or [str(sound[-1]) if ends_by_debugging else ALL_PASSES]
    layers = [
        slot.name
        for slot in dresser.empty_textures()
        if slot.use.type == "Texture2D" and samples.role_of(slot.name, slot.label, slot.use, False) == samples.LAYER
    ]
    source = [] if "@" in "".join(blits) or not slots.uses.inputs.keys().isdisjoint(SOURCE_NAMES) else layers[:1]
    copies = [name for name in layers if name not in source and re.search(_COPY, samples.words_of(name))]
    has_rays = any(slot.use.type.endswith("4x4") and holds_rays(slot.name) for slot in slots.read())
    reason = f"the picture is in {', '.join(source + copies)}" if source or copies else ""
    for number, text in enumerate(blits) if source or copies or has_rays or ends_by_debugging else ():
        words = [text, *(f"{name}=@{number}" for name in source), *(f"{name}=@0" for name in copies)]
        words += [CORNERS] if has_rays and not text.startswith(COPY) else []
        yield Choice("blits", " ".join(words), reason)
    if "unity_FogColor" in slots.words and slots.words & SEES_THE_SCENE:
        yield FOG


def _filters_pixels(slots: Slots, showcase: Showcase) -> bool:
    """From their nearest neighbours, and so not in smaller targets or by the scene's depth."""
    inputs = slots.uses.inputs
    if slots.sees_the_scene or any("downsample" in each for each in _blits(showcase)):
        return False
    reads_sizes = any(name.endswith("_TexelSize") or name == "_ScreenParams" for name in inputs)
    pictures = (use for name, use in inputs.items() if "nois" not in name.lower())
    return reads_sizes and any(each.taps >= _SEVERAL_TAPS for each in pictures)


def is_fine_work(candidate: "Candidate", showcase: Showcase) -> bool:
    """Such as antialiasing, which is meant to change little."""
    return _filters_pixels(candidate.slots, showcase) and _NEXT_TO_NOTHING < candidate.trials.change(showcase) < _FAINT


def is_idle_in_chain(showcase: Showcase, trials: Trials) -> bool:
    """Whether the script's blits give the same picture with plain copies in place of the shader's passes."""
    blits = [text.split() for text in _blits(showcase)]
    if not any(word.startswith("downsample=") for words in blits for word in words):
        return False
    kept = ([word for word in words if word.startswith(("input=", "downsample="))] for words in blits)
    copies = showcase.adding(*(Choice("blits", " ".join([COPY, *words]), "") for words in kept))
    return trials.difference(showcase, copies) < _NO_PART


def _single_passes(slots: Slots, showcase: Showcase) -> Iterator[Showcase]:
    """Where it draws all of its passes in one blit, each of the first few alone."""
    first, *words = " ".join(_blits(showcase) or [ALL_PASSES]).split()
    if first == ALL_PASSES and len(slots.passes) > 1 and len(_blits(showcase)) < 2:
        for number in sorted(set(range(min(len(slots.passes), _MOST_PASSES))) - slots.diagnostic_passes):
            text = " ".join([str(number), *words])
            yield showcase.adding(Choice("blits", text, "one of its passes shows more than all do"))


def with_best_pass(candidate: "Candidate", showcase: Showcase) -> Showcase:
    """A script picks among the passes. The last often gives an intermediate result, in which the scene is lost."""
    trials = candidate.trials
    if showcase.text_of("stage") != "effect" or trials.resembles_the_scene(showcase):
        return showcase
    others = _single_passes(candidate.slots, showcase)
    return next(
        (each for each in others if trials.resembles_the_scene(each) and trials.change(each) > _NO_PART), showcase
    )


def over_an_earlier_frame(slots: Slots, showcase: Showcase) -> Iterator[Showcase]:
    if slots.blends(0) and slots.main in slots.uses.inputs and not slots.sees_the_scene:
        reason = "it blends over an earlier frame, for which the picture is moved aside"
        yield showcase.adding(Choice("blits", _EARLIER_FRAME, reason), Choice("blits", "0 input=@0", reason))


def _from_further(candidate: "Candidate", start: Showcase) -> Iterator[Showcase]:
    """The camera's values are worked out again."""
    slots, loader = candidate.slots, candidate.loader
    for each in _FURTHER if "view" in slots.uses.color_from or slots.reads_a_matrix else ():
        yield candidate.dressed(start, (loader.choices() if loader else Showcase()).adding(each))


def rescues(candidate: "Candidate", start: Showcase, showcase: Showcase) -> Iterator[Showcase]:
    slots = candidate.slots
    yield from _single_passes(slots, showcase)
    if any(re.search("thres|filter|knee|bright", name.lower()) for name in slots.uses.inputs):
        yield showcase.adding(*_GLARING)
    yield from _from_further(candidate, start)


def with_room(candidate: "Candidate", start: Showcase, showcase: Showcase) -> Showcase:
    """What it draws into the scene may be mostly out of view, or behind the props."""
    trials = candidate.trials
    if showcase.text_of("stage") != "effect" or showcase.text_of("zoom") or trials.change(showcase) >= _FAINT:
        return showcase
    further = (each for each in _from_further(candidate, start) if not trials.overflows(each, 0))
    return next(
        (each for each in further if trials.change(each) > 1.5 * trials.change(showcase) + _NEXT_TO_NOTHING), showcase
    )


def _repeated(candidate: "Candidate", showcase: Showcase) -> Showcase:
    """One that has no values to raise, and goes by a frame's time or by a step or two, is fed its own result."""
    slots, trials = candidate.slots, candidate.trials
    if _blits(showcase) or [slot.use.taps for slot in slots.read()] != [1]:
        return showcase
    if "unity_DeltaTime" not in slots.uses.inputs and not 0 < trials.change(showcase.without("compare")) < _A_STEP:
        return showcase
    return showcase.adding(*[Choice("blits", ALL_PASSES, "it adds up from frame to frame")] * _FRAMES)


def finished(candidate: "Candidate", showcase: Showcase) -> Showcase:
    """A faint effect is made stronger. If it stays faint it is shown beside the original, and a filter is magnified."""
    slots, trials, reason = candidate.slots, candidate.trials, "its change is slight, so the original is on the left"
    if showcase.text_of("stage") != "effect" or showcase.text_of("texture") or not candidate.may_restage:
        return showcase
    nearer = [_SHALLOW] if slots.sees_the_scene and not slots.reads_a_matrix else []
    if nearer and trials.is_dark(showcase, 0.5) and not trials.is_dark(showcase.adding(_SHALLOW), 0.5):
        return showcase.adding(_SHALLOW)
    showcase = trials.stronger(showcase, [*variations.boosts(candidate.dresser(showcase)), *nearer], _FAINT)
    showcase = _repeated(candidate, showcase)
    filters_only_a_mask = slots.uses.inputs.get(slots.main, samples.UNKNOWN_USE).taps == 1
    if (
        _filters_pixels(slots, showcase)
        and not filters_only_a_mask
        and 0 < trials.change(showcase) < _FAINT_FOR_A_FILTER
    ):
        return showcase.adding(Choice("compare", _MAGNIFIED, reason), Choice("msaa", "1", ""))
    is_a_grade = trials.change(showcase) < _FAINT_FOR_A_GRADE and trials.resembles_the_scene(showcase, _MUCH_ALIKE)
    is_a_grade = is_a_grade and trials.keeps_the_edges(showcase, _MUCH_ALIKE) and FOG not in showcase.choices
    is_slight = trials.change(showcase) < _FAINT or is_a_grade
    is_on_the_right = trials.share_on_the_right(showcase) > 0.3
    return showcase.adding(Choice("compare", "1", reason)) if is_slight and is_on_the_right else showcase

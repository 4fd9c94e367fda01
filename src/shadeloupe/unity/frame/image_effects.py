"""Image effects, each drawn as Graphics.Blit draws it."""

from shadeloupe.model.diagnostics import Report, input_error, suggest_or_list
from shadeloupe.model.frame import Draw, RenderPass, Step
from shadeloupe.model.scene import Effect
from shadeloupe.model.texture import Sampled, Target
from shadeloupe.model.values import TextureSpec
from shadeloupe.unity.frame.bindings import Values
from shadeloupe.unity.frame.materials import Material
from shadeloupe.unity.frame.world import World
from shadeloupe.unity.source.shader import Pass

_ALL_PASSES = -1  # as Graphics.Blit takes it
SOURCE_NAMES = ("_MainTex", "_BlitTexture", "_SourceTex")


def _passes(effect: Effect, material: Material) -> list[Pass]:
    if effect.only_pass is None or effect.only_pass == _ALL_PASSES:
        return material.color_passes
    return [material.pass_named(effect.only_pass, effect.at)]


def _warn_of_replaced(effect: Effect, own: Values, draws: list[Draw], report: Report) -> None:
    replaced = (name for name in SOURCE_NAMES if name in own and name in effect.values)
    for name in (name for name in replaced if any(draw.program.reads(name) for draw in draws)):
        message = f"the value of {name} is not used: a blit puts its input there"
        hint = "--texture or a scene's 'image' gives the first picture, and 'input' picks an earlier result"
        at = effect.values[name].at
        report.warn("unused", message, at if at.file else effect.at, hint, subject=name)


def apply_effects(world: World, picture: Target, shared: Values) -> tuple[list[Step], Target]:
    """The steps of the scene's effects, and the target that holds the last one's result."""
    steps: list[Step] = []
    results, full = world.binder.results, picture._replace(samples=1)
    results["scene"] = Sampled(picture)
    for number, effect in enumerate(world.scene.effects):
        if not effect.shader and not effect.material:
            raise input_error("scene", "an effect needs 'shader' or 'material'", effect.at)
        if effect.input and effect.input not in results:
            message = f"no earlier effect is named '{effect.input}'"
            raise input_error("scene", message, effect.at, suggest_or_list(effect.input, results))
        material = world.workspace.material(effect)
        size = (max(full.size[0] // effect.downsample, 1), max(full.size[1] // effect.downsample, 1))
        target = full._replace(name=f"effect {number}", size=size)
        source = results[effect.input] if effect.input else Sampled(picture)
        own = {name: found for name, found in results.items() if name not in effect.values}
        own |= dict.fromkeys(SOURCE_NAMES, source)
        if isinstance(given := effect.values.get("_SourceTex"), TextureSpec) and given.result:
            del own["_SourceTex"]  # a script's own name for an earlier result, and not URP's for the source
        draws = [
            world.blit(material, each, own, shared, world.keywords, effect.corners)
            for each in _passes(effect, material)
        ]
        _warn_of_replaced(effect, own, draws, world.workspace.report)
        # One that blends, or writes only alpha, has the picture so far beneath it.
        adds_to_it = any(draw.state.blends or draw.state.channels == "a" for draw in draws)
        steps.append(world.copy(picture, target) if adds_to_it else RenderPass(target, clear=(0, 0, 0, 0)))
        depth = target._replace(name=f"{target.name} depth", format="depth")
        if writes_depth := any(draw.program.writes_depth for draw in draws):
            steps.append(RenderPass(None, depth, clear=()))
        steps.append(RenderPass(target, depth if writes_depth else None, draws=draws))
        picture = target
        if effect.name:
            results[effect.name] = Sampled(target)
    if picture.size != full.size:
        steps.append(world.copy(picture, picture := full._replace(name="effects, at full size")))
    return steps, picture

"""Describes an input as plain data, for `shadeloupe info`."""

from pathlib import Path
from typing import Any

from shadeloupe.assets.values import spell
from shadeloupe.model.options import Options
from shadeloupe.model.scene import Material, Scene
from shadeloupe.model.values import Reference
from shadeloupe.pipeline.subject import Subject
from shadeloupe.spritekit.engine import SpriteKit
from shadeloupe.spritekit.nodes import every_node
from shadeloupe.spritekit.planner import shaders_of
from shadeloupe.spritekit.sprites import SAMPLE, load_art, node_values
from shadeloupe.unity.engine import Unity, spec_of


def _unity(engine: Unity, spec: Material) -> dict[str, Any]:
    workspace = engine.workspace
    material = workspace.material(spec)
    properties = [
        {
            "name": found.name,
            "label": found.label,
            "type": found.kind,
            "range": found.range,
            "default": found.default[0]
            if len(found.default) == 1 and not isinstance(found.default, str)
            else found.default,
            "attributes": [
                name + f"({', '.join(arguments)})" * bool(arguments) for name, arguments in found.attributes
            ],
        }
        for found in material.shader.properties.values()
    ]
    passes = [
        {
            "name": "GrabPass" if each.grab is not None else each.name,
            "light_mode": each.tags.get("lightmode", ""),
            "line": each.at.line,
            "keywords": workspace.programs.pragmas(each).keywords,
        }
        for each in material.technique.passes
    ]
    users = workspace.index.materials_using(Path(material.shader.at.file)) if workspace.index else []
    keywords = workspace.keywords_of(material.technique)
    return {
        "engine": "unity",
        "name": material.shader.name,
        "queue": material.queue,
        "properties": properties,
        "passes": passes,
        "keywords": keywords,
        "pipeline": workspace.pipeline,
        "color_space": "linear" if workspace.linear else "gamma",
        "materials": list(map(str, users)),
    }


def _spritekit(engine: SpriteKit, source: Reference, options: Options) -> dict[str, Any]:
    shader = engine.shaders.load(source, options.swift)
    found = engine.shaders.analysis(shader, {})
    values = engine.shaders.bind(shader, {}, node_values(load_art(SAMPLE, 1, False, engine.assets)))[1]
    properties = [
        {
            "name": name,
            "type": inferred.type,
            "other_types": inferred.others,
            "default": spell(values[name]) if name in values else None,
            "range": (name in shader.header and shader.header[name].range) or None,
        }
        for name, inferred in found.uniforms.items()
    ]
    return {"engine": "spritekit", "name": source.path.stem, "properties": properties, "passes": [], "keywords": []}


def _scene(scene: Scene) -> dict[str, Any]:
    shaders = [source for spec in scene.materials if (source := spec.shader or spec.material)]
    shaders += [source for node in every_node(scene.sprites) for source in shaders_of(node)]
    counts = {
        "objects": len(scene.objects),
        "sprites": len(list(every_node(scene.sprites))),
        "effects": len(scene.effects),
    }
    return {
        "engine": "spritekit" if scene.is_spritekit else "unity",
        **counts,
        "shaders": list(dict.fromkeys(each.text for each in shaders)),
    }


def describe(subject: Subject, source: Reference, options: Options) -> dict[str, Any]:
    if subject.is_scene:
        return _scene(subject.scene(0, options))
    if isinstance(subject.engine, SpriteKit):
        return _spritekit(subject.engine, source, options)
    return _unity(subject.engine, spec_of(source))

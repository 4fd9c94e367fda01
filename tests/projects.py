"""Writes small Unity projects, in the form in which the editor saves them."""

import hashlib
import json

import numpy as np

HEAD = "%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n"
OWN = "0000000000000000e000000000000000"
QUAD, CUBE, SPHERE = ({"fileID": number, "guid": OWN, "type": 0} for number in (10210, 10202, 10207))


def flow(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key}: {flow(item)}" for key, item in value.items()) + "}"
    if isinstance(value, tuple):
        return flow(dict(zip("xyzw", value, strict=False)))
    return "[" + ", ".join(map(flow, value)) + "]" if isinstance(value, list) else str(value)


def color(*values):
    return dict(zip("rgba", (*values, 1), strict=False))


def document(kind, number, mark="", **fields):
    return f"--- !u!1 &{number}{mark}\n{kind}:\n" + "".join(
        f"  {key}: {flow(value)}\n" for key, value in fields.items()
    )


def about(axis, degrees):
    half = np.radians(degrees) / 2
    return (*(float(np.sin(half)) * (name == axis) for name in "xyz"), float(np.cos(half)))


def game_object(number, *components, position=(0, 0, 0), rotation=(0, 0, 0, 1), scale=(1, 1, 1), parent=0, **fields):
    """Its transform is number + 1, and its components follow. `parent` is a transform."""
    placed = {"m_LocalPosition": position, "m_LocalRotation": rotation, "m_LocalScale": scale}
    parts = [("Transform", placed | {"m_Father": {"fileID": parent}}), *components]
    return document("GameObject", number, **{"m_Name": f"n{number}"} | fields) + "".join(
        document(kind, number + n, m_GameObject={"fileID": number}, **keys) for n, (kind, keys) in enumerate(parts, 1)
    )


def shown(*materials, mesh=QUAD, **fields):
    return ("MeshFilter", {"m_Mesh": mesh}), ("MeshRenderer", {"m_Materials": list(materials), **fields})


def camera(number=1, position=(0, 0, -10), name="Main", tag="MainCamera", **fields):
    """It sees from −4 to 4, on black."""
    lens = {"orthographic": 1, "orthographic size": 4, "m_ClearFlags": 2, "m_BackGroundColor": color(0, 0, 0)}
    return game_object(number, ("Camera", lens | fields), position=position, m_Name=name, m_TagString=tag)


def instance(number, prefab, *changes, parent=0, old=False, **more):
    """A change is an id in the prefab, a property's path, and a value or a pointer."""
    listed = [
        {"target": {"fileID": target, "guid": prefab["guid"]}, "propertyPath": f"'{path}'"}
        | ({"objectReference": value} if isinstance(value, dict) else {"value": value})
        for target, path, value in changes
    ]
    changed = {"m_TransformParent": {"fileID": parent}, "m_Modifications": listed, **more}
    kind, key = ("Prefab", "m_ParentPrefab") if old else ("PrefabInstance", "m_SourcePrefab")
    return document(kind, number, m_Modification=changed, **{key: prefab})


def manifest(studio, packages):
    studio.write("Game/Packages/manifest.json", json.dumps({"dependencies": packages}))


class Game:
    def __init__(self, studio):
        self.studio = studio
        self.settings("ProjectSettings", "PlayerSettings", m_ActiveColorSpace=0)
        self.solid = self.pointer(studio.solid("Game/Assets/solid.shader"))
        self.red, self.green = self.material("red", 1, 0, 0), self.material("green", 0, 1, 0)

    def settings(self, name, kind=None, **fields):
        self.studio.write(f"Game/ProjectSettings/{name}.asset", HEAD + document(kind or name, 1, **fields))

    def pointer(self, path, number=1, **importers):
        guid = hashlib.md5(path.encode()).hexdigest()
        more = "".join(f"{kind}: {flow(keys)}\n" for kind, keys in importers.items())
        self.studio.write(f"{path}.meta", f"fileFormatVersion: 2\nguid: {guid}\n{more}")
        return {"fileID": number, "guid": guid, "type": 2}

    def asset(self, name, *documents):
        return self.pointer(self.studio.write(f"Game/Assets/{name}", HEAD + "".join(documents)))

    def material(self, name, *values, shader=None, **saved):
        saved = {"m_Colors": [{"_Color": color(*values)}], **saved}
        return self.asset(
            f"{name}.mat", document("Material", 1, m_Shader=shader or self.solid, m_SavedProperties=saved)
        )

    def scene(self, *documents):
        self.asset("Level.unity", *documents)
        return "Game/Assets/Level.unity"

    def draw(self, *documents, **options):
        return self.studio.render(self.scene(camera(), *documents), **{"size": 32, "msaa": 1} | options)


def painted(*boxes):
    """What `camera` sees at 32×32 of boxes given as left, bottom, right, top and a colour."""
    x, y = np.meshgrid((np.arange(32) + 0.5) / 4 - 4, 4 - (np.arange(32) + 0.5) / 4)
    picture = np.zeros((32, 32, 3))
    for left, bottom, right, top, rgb in boxes:
        picture[(left < x) & (x < right) & (bottom < y) & (y < top)] = rgb
    return picture

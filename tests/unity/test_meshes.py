import base64
import json

import numpy as np
import pytest
from studio import FRONT, assert_picture, channels, middle, thing, uv_grid

import shadeloupe


def _turn(x, z):
    return np.arctan2(z, x) / (2 * np.pi)


def _cube(x, y, z, normal):
    nx, ny, nz = np.round(normal).T
    u = np.where(nx, 0.5 + nx * z, 0.5 - x)
    return u, np.where(ny, 0.5 - ny * z, np.where(nz < 0, 0.5 - y, 0.5 + y))


def _cylinder(x, y, z, normal):
    end = np.round(normal[:, 1])
    return np.where(end, 0.5 - end * x, 2 * _turn(x, z) % 1), np.where(end, 0.5 - z, (y + 1) / 2)


LAYOUTS = {
    "quad": lambda x, y, z, _: (x + 0.5, y + 0.5),
    "plane": lambda x, y, z, _: (0.5 - x / 10, 0.5 - z / 10),
    "grid": lambda x, y, z, _: (0.5 - x / 10, 0.5 - z / 10),
    "cube": _cube,
    "cylinder": _cylinder,
    "capsule": lambda x, y, z, _: (_turn(x, z) % 1, (y + 1) / 2),
    "sphere": lambda x, y, z, _: (
        0.5 + _turn(x, z),
        np.interp(2 * y, [-0.91, -0.73, 0, 0.5, 0.71, 0.91], [0.18, 0.27, 0.5, 0.66, 0.73, 0.81]),
    ),
}


@pytest.mark.parametrize("mesh", LAYOUTS)
def test_each_primitives_uvs(each, mesh):
    path = each.shader(
        "return float4(_Show == 0 ? i.world : _Show == 1 ? i.normal : float3(i.uv, 0), 1);", "float _Show;"
    )
    checked = 0
    for eye in ([3, 4, -5], [-3, -4, 5]):
        text = f"msaa = 1\n[camera]\nposition = {eye}\nlook_at = [0, 0, 0]\northo_size = 1.2\n" + thing(path, mesh)
        world, normal, uv = (
            each.scene(text, 48, floats=True, background="transparent", set={"_Show": n}) for n in range(3)
        )
        seen = (world[..., 3] == 1) & ((mesh not in ("sphere", "capsule")) | (np.abs(normal[..., 1]) < 0.9))
        difference = uv[seen][:, :2] - np.transpose(LAYOUTS[mesh](*world[seen][:, :3].T, normal[seen][:, :3]))
        assert (np.abs((difference + 0.5) % 1 - 0.5) < 0.012).all()
        checked += seen.sum()
    assert checked > 150


def test_a_quads_tangent_and_the_attributes_that_it_lacks(each):
    path = each.shader("return i.color;")
    with open(path) as file:
        text = file.read()
    for read, expected in (("v.tangent", (1, 0, 0, -1)), ("v.color", (1, 1, 1, 1)), ("v.texcoord3", (0.5, 0.5, 0, 1))):
        each.write(path, text.replace("o.color = v.color", f"o.color = {read}"))
        np.testing.assert_allclose(
            each.screen(path, 1, floats=True, background="transparent")[0, 0], expected, atol=1e-3
        )


OBJ = """v 0 -1 0 1 0 0\nv 1 -1 0 1 0 0\nv 1 1 0 1 0 0\nv 0 1 0 1 0 0\nv -1 -1 0 0 1 0\nv -1 1 0 0 1 0
vt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
o Right\nusemtl a\nf 1/1 2/2 3/3 4/4
o Left\nusemtl b\nf 5/1 1/2 4/3 6/4
"""
BEHIND = "[camera]\nposition = [0, 0, 5]\nrotation = [0, 180, 0]\northo_size = 1\n"


def test_an_obj_is_mirrored_in_x_so_that_it_looks_the_same(studio):
    model = studio.write("two parts.obj", OBJ)
    u, v = uv_grid(32)
    assert_picture(
        studio.scene(BEHIND + thing(studio.shader("return float4(i.uv, i.normal.z, 1);"), model)),
        channels(u * 2 % 1, v, 1),
    )
    assert_picture(studio.scene(BEHIND + thing(studio.shader("return -i.world.x;"), model)), channels(u * 2 - 1))
    assert_picture(studio.scene(BEHIND + thing(studio.shader("return i.color;"), model))[:, 16:], (1, 0, 0))


def test_a_node_can_be_picked_and_each_submesh_has_its_material(studio):
    model = studio.write("m.obj", OBJ)
    assert studio.scene(BEHIND + thing("Unlit/Color", model, node='"Left"'))[16, [4, 28], 0].tolist() == [255, 0]
    submeshes = '[[object.submesh]]\nset = { _Color = "red" }\n[[object.submesh]]\nshader = "Unlit/Texture"\n'
    assert studio.scene(BEHIND + thing("Unlit/Color", model) + submeshes)[16, [4, 28], 1].tolist() == [255, 0]
    found = studio.failure(studio.solid("a.shader"), shadeloupe.InputError, mesh="m.obj#Lefd")
    assert "did you mean 'Left'" in found.hint


def test_a_gltf_keeps_its_second_uvs_its_colours_and_its_nodes_transform(studio):
    columns = {
        "POSITION": [(-2, -2, 0), (4, -2, 0), (-2, 4, 0)],
        "TEXCOORD_0": [(0, 1), (1, 1), (0, 0)],
        "TEXCOORD_1": [(0.25, 0.25)] * 3,
        "COLOR_0": [(0, 0, 0.5)] * 3,
    }
    arrays = [np.array(values, "<f4") for values in columns.values()]
    starts = np.cumsum([0, *(array.nbytes for array in arrays)]).tolist()
    content = base64.b64encode(b"".join(array.tobytes() for array in arrays)).decode()
    gltf = {
        "asset": {"version": "2.0"},
        "scenes": [{"nodes": [0]}],
        "nodes": [{"mesh": 0, "translation": [0, 0, 0.5]}],
        "meshes": [{"primitives": [{"attributes": {name: n for n, name in enumerate(columns)}}]}],
        "buffers": [{"uri": f"data:application/octet-stream;base64,{content}", "byteLength": starts[-1]}],
        "bufferViews": [{"buffer": 0, "byteOffset": starts[n], "byteLength": a.nbytes} for n, a in enumerate(arrays)],
        "accessors": [
            {"bufferView": n, "componentType": 5126, "count": 3, "type": f"VEC{a.shape[1]}"}
            for n, a in enumerate(arrays)
        ],
    }
    model, path = studio.write("m.gltf", json.dumps(gltf)), studio.shader("return i.color;")
    with open(path) as file:
        text = file.read()
    for read, expected in (
        ("float4(v.texcoord1.xy, v.color.b, 1)", (0.25, 0.75, 0.5)),  # glTF's V runs downwards
        ("float4(-v.tangent.x, -v.tangent.w, v.vertex.z, 1)", (1, 1, 0.5)),
    ):
        studio.write(path, text.replace("o.color = v.color", f"o.color = {read}"))
        assert_picture(middle(studio.scene(BEHIND + thing(path, model))), expected)


FBX = """; FBX 7.4.0 project file
FBXHeaderExtension:  {\n FBXHeaderVersion: 1003\n FBXVersion: 7400\n}
GlobalSettings:  {\n Version: 1000\n Properties70:  {\n  P: "UnitScaleFactor", "double", "Number", "",1\n }\n}
Objects:  {
 Geometry: 1, "Geometry::", "Mesh" {
  Vertices: *12 {\n   a: 0,0,0,50,0,0,50,50,0,0,50,0\n  }
  PolygonVertexIndex: *4 {\n   a: 0,1,2,-4\n  }
 }
 Model: 2, "Model::Tile", "Mesh" {\n  Version: 232\n }
}
Connections:  {\n C: "OO",2,0\n C: "OO",1,2\n}
"""


def test_an_fbx_in_centimetres_comes_out_in_metres(studio):
    picture = studio.scene(BEHIND + thing("Unlit/Color", studio.write("m.fbx", FBX)))
    u, v = uv_grid(32)
    assert_picture(picture, channels((np.abs(u - 0.625) < 0.125) & (np.abs(v - 0.625) < 0.125)))


def test_the_camera_frames_a_model_of_any_size(studio):
    model = studio.write("m.obj", "v 900 0 0\nv 1900 0 0\nv 900 1000 0\nf 1 2 3\n")
    picture = studio.render(studio.solid("a.shader"), mesh=model, size=32, background="black")[..., 0]
    assert 0.15 < (picture > 0).mean() < 0.6
    assert not picture[[0, -1]].any()


@pytest.mark.parametrize(
    ("name", "content"), [("m.obj", "v 0 0 0\nf 1 2 9\n"), ("m.glb", "glTF\x02"), ("m.fbx", "nothing")]
)
def test_a_broken_mesh_is_named(studio, name, content):
    text = FRONT + thing("Unlit/Color", studio.write(name, content))
    assert studio.failure(studio.write("s.toml", text), shadeloupe.InputError).file == name

import numpy as np
import pytest

import shadeloupe

INCLUDE = """
float _Radius;
float circle(float2 p) { return length(p) - _Radius; }
float3 turn(float3x3 m, float3 v) { return mul(m, v); }
bool split(float x, out int whole, inout float2 rest) { whole = floor(x); rest += frac(x); return x < 0; }
uint same(uint x) { return x; }
"""


def test_arrays_broadcast(each):
    path, random = each.write("lib.cginc", INCLUDE), np.random.default_rng(0)
    points, matrix = random.normal(size=(50, 70, 3)), random.normal(size=(3, 3))
    distances = each.renderer.call(path, "circle", points[..., :2], set={"_Radius": 0.5})
    np.testing.assert_allclose(distances, np.linalg.norm(points[..., :2], axis=-1) - 0.5, atol=1e-5)
    np.testing.assert_allclose(each.renderer.call(path, "turn", matrix, points), points @ matrix.T, atol=1e-5)


def test_out_parameters_and_whole_numbers(studio):
    path = studio.write("lib.cginc", INCLUDE)
    negative, whole, rest = shadeloupe.call(path, "split", [-1.25, 7.5], (1, 2))
    assert (negative.tolist(), whole.tolist(), rest.tolist()) == ([True, False], [-2, 7], [[1.75, 2.75], [1.5, 2.5]])
    assert shadeloupe.call(path, "same", 0xFFFFFFFE) == 0xFFFFFFFE


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (("circel", [0, 0]), "circle"),
        (("circle", [1, 2, 3]), "float2"),
        (("turn", np.zeros((2, 3, 3)), np.zeros((4, 3))), "broadcast"),
    ],
)
def test_a_bad_call(studio, arguments, words):
    with pytest.raises(shadeloupe.InputError, match=words):
        shadeloupe.call(studio.write("lib.cginc", INCLUDE), *arguments)

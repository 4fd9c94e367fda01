"""What Microsoft's FXC accepts, and what it makes of it. `x` is 0.5, known only when the shader runs."""

import itertools

import numpy as np
import pytest

CASES = {
    "truncation": (
        "",
        "float3 a = float4(1, 2, 3, 4) * float3(x, x, x); float b = a; return float4(a, b);",
        (0.5, 1, 1.5, 0.5),
    ),
    "scalar swizzle": ("", "return float4(x.xx, (x * 2).r, 3.0.x);", (0.5, 0.5, 1, 3)),
    "scalar return": ("", "return x;", (0.5,) * 4),
    "fixed does not clamp": ("", "fixed4 a = x * 100; half b = 2h; return a * b;", (100,) * 4),
    "bool as number": ("", "float3 a = float3(0, 1, 2) > x; return float4(a, (x > 0) * 3);", (0, 1, 1, 3)),
    "vector condition": ("", "return float4(0, 1, 0, 1) > x ? 7 : float4(1, 2, 3, 4);", (1, 7, 3, 7)),
    "no short circuit": ("", "float n = 0; bool b = x > 1 && (n = 5) > 0; return n + b;", (5,) * 4),
    "comparisons as arguments": (
        "",
        "float y = x * 3; return bool4(x < y, x > y, x < 0 || y > 1, y >= x);",
        (1, 0, 1, 1),
    ),
    "loop variable outlives": (
        "",
        "for (int n = 0; n < 3; n++); float a = n; for (int n = 0; n < 5; n++); return float4(a, n, 0, 0);",
        (3, 5, 0, 0),
    ),
    "leading zero": ("", "return float4(09.151, 010, 0x10, 1e1f);", (9.151, 8, 16, 10)),
    "narrowed inout": (
        "void twice(inout float2 a) { a *= 2; }",
        "float3 a = x; twice(a); return float4(a, 0);",
        (1, 1, 0.5, 0),
    ),
    "aliased static": ("static float s = 1; void add(inout float a) { a += s; }", "add(s); return s;", (2,) * 4),
    "written uniform": ("float _A; void change() { _A = 4; }", "change(); return _A + x;", (4.5,) * 4),
    "static from uniform": ("static const float w = _ScreenParams.x * 3;", "return w;", (3,) * 4),
    "redefined intrinsic": ("float frac(float a) { return 9; }", "return frac(x);", (9,) * 4),
    "half overload": (
        "float f(half a) { return 1; } float f(float a) { return 2; }",
        "half h = x; return float4(f(h), f(x), 0, 0);",
        (1, 2, 0, 0),
    ),
    "register": ("float4 _R : register(c0); sampler2D _S : register(s0);", "return _R + x;", (0.5,) * 4),
    "lit": ("", "return lit(x, x, 2);", (1, 0.5, 0.25, 1)),
    "fine derivatives": (
        "",
        "return float4(ddx_fine(i.uv.x), ddy_coarse(i.uv.y), fwidth(i.uv.x + i.uv.y), 0);",
        (1, 1, 2, 0),
    ),
    "struct cast": (
        "struct S { float a; float3 b[2]; };",
        "S s = (S)0; S t = (S)x; return float4(s.b[1], t.b[1].z);",
        (0, 0, 0, 0.5),
    ),
    "methods": (
        "struct S { float a; float grow(float b) { a += b; return a; } };",
        "S s = { 1 }; s.grow(x); return s.grow(1);",
        (2.5,) * 4,
    ),
    "matrix rows": (
        "",
        "float2x2 m = float2x2(1, 2, 3, 4); return float4(m[1], mul(m, float2(x, 1)));",
        (3, 4, 2.5, 5.5),
    ),
    "matrix product is per element": (
        "",
        "float2x2 m = float2x2(1, 2, 3, x); m = m * m; return float4(m._11_12, m._m10, m._m11);",
        (1, 4, 9, 0.25),
    ),
    "short mul": ("", "float4x4 m = 1; return mul(m, float3(x, x, x));", (1.5,) * 4),
    "flat array": ("static const float2 t[] = { 1, 2, 3, 4, 5, 6 };", "return t[x * 4].xyxy;", (5, 6, 5, 6)),
    "length from a constant vector": (
        "",
        "const int2 d = int2(2, 2); float a[max(d.x, d[1]) + 1]; a[2] = x; return a[2];",
        (0.5,) * 4,
    ),
    "default argument": ("float f(float a, float b = 4) { return a * b; }", "return f(x);", (2,) * 4),
    "names that Slang keeps": (
        "float _1(float func) { float let = func, __x = 1; return let + __x; }",
        "return _1(x);",
        (1.5,) * 4,
    ),
    "outputs": (
        "",
        "float s, c, w; sincos(x, s, c); float f = modf(x + 2, w); return float4(s, c, f, w);",
        (np.sin(0.5), np.cos(0.5), 0.5, 2),
    ),
    "switch": (
        "",
        "float a = 0; switch (int(x * 2)) { case 0: a = 9; break; case 1: a += 1; default: a += 2; } return a;",
        (3,) * 4,
    ),
    "round to even": ("", "return round(x + float4(0, 1, 2, -2));", (0, 2, 2, -2)),
    # Each of these is drawn wrong, with no error, if it is left to the compiler and the driver.
    "fmod keeps the dividend's sign": (
        "",
        "return float4(fmod(-7 * x, 2), (-7 * x) % 2, fmod(7 * x, -2), frac(-x / 2));",
        (-1.5, -1.5, 1.5, 0.75),
    ),
    "negative integer remainder": (
        "",
        "int n = x * -14; return float4(n % 3, n / 2, -n % -3, n >> 1);",
        (-1, -3, 1, -4),
    ),
    "equal edges": (
        "",
        "return float4(smoothstep(.25, .25, x), smoothstep(.75, .75, x), smoothstep(1, 0, x / 2), saturate(x / 0));",
        (1, 0, 0.84375, 1),
    ),
    "whole powers": ("", "return float4(pow(-x, 3), pow(-x, 2), pow(-x, 0), pow(4, x));", (-0.125, 0.25, 1, 2)),
    "unwritten local": ("", "float4 a; float b[3]; a.x = x; return a + b[1];", (0.5, 0, 0, 0)),
    "nan": ("", "float n = sqrt(-x); return float4(n != n, n == n, isnan(n), saturate(n));", (1, 0, 1, 0)),
    "min and max pass over nan": (
        "",
        "float n = sqrt(-x); return float4(min(1, n), max(n, 0.2), min(n.xx, x));",
        (1, 0.2, 0.5, 0.5),
    ),
    "atan2 of zero": ("", "return float4(atan2(x - x, x - x), atan2(x, -x), 0, 0);", (0, 0.75 * np.pi, 0, 0)),
    "constants that are not finite": (
        "",
        "return float4(isnan(sqrt(-1.)), isinf(log(0)), isnan(normalize(float2(0, 0)).x), isinf(1. / 0));",
        (1,) * 4,
    ),
    "long else if": (
        "",
        "int n = x * 340; float a = 0;" + " else ".join(f"if (n <= {k}) a = {k};" for k in range(200)) + " return a;",
        (170,) * 4,
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_value(each, name):
    code, body, expected = CASES[name]
    np.testing.assert_allclose(
        each.value(f"float x = _ScreenParams.x / 2; {body}", code), expected, rtol=2e-3, atol=1e-3
    )


def smoothstep(low, high, x):
    t = np.clip((x - low) / (high - low), 0, 1)
    return t * t * (3 - 2 * t)


MIXED = {
    "lerp({}, {}, {})": lambda a, b, c: a + (b - a) * c,
    "clamp({}, {}, {})": lambda a, b, c: np.minimum(np.maximum(a, b), c),
    "smoothstep({}, {}, {})": smoothstep,
    "({} > 0.8 ? {} : {})": lambda a, b, c: np.where(a > 0.8, b, c),
    "fmod({}, {})": np.fmod,
    "({} % {})": np.fmod,
    "atan2({}, {})": np.arctan2,
    "pow({}, {})": np.power,
    "max({}, {})": np.maximum,
    "step({}, {})": lambda a, b: b >= a,
    "({} > {})": np.greater,
    "({} / {})": np.divide,
}


@pytest.mark.parametrize("form", MIXED)
def test_every_mix_of_widths(each, form):
    """A scalar spreads, and the narrowest vector cuts the others down."""
    values = np.array([(0.7, 1.9, 0.4, 1.3), (1.1, 0.6, 1.6, 0.3), (0.9, 1.2, 0.8, 1.7)])
    mixes = list(itertools.product(range(1, 5), repeat=form.count("{}")))
    lines, expected = [], np.zeros((len(mixes), 4))
    for index, widths in enumerate(mixes):
        width = min((n for n in widths if n > 1), default=1)
        call = form.format(*(f"_V[{n}].{'xyzw'[:w]}" for n, w in enumerate(widths)))
        lines.append(f"if (n == {index}) r.{'xyzw'[:width]} = {call};")
        expected[index, :width] = MIXED[form](*(values[n, : min(w, width)] for n, w in enumerate(widths)))
    path = each.shader(f"int n = i.pos.x; float4 r = 0; {' '.join(lines)} return r;", "float4 _V[3];")
    picture = each.screen(path, (len(mixes), 1), floats=True, background="transparent", set={"_V": values})
    np.testing.assert_allclose(picture[0], expected, rtol=3e-3, atol=2e-3)


def test_bool_int_and_struct_uniforms(each):
    code = "bool _B; int _N; uint2 _U; struct S { float a; bool b; }; S _S;"
    given = {"_B": 1, "_N": -3, "_U": (4, 5), "_S.a": 0.25, "_S.b": 1}
    assert each.value("return float4(_B, _N, _U.y, _S.a + _S.b);", code, set=given).tolist() == [1, -3, 5, 1.25]


def test_an_initialiser_of_a_uniform_is_ignored(studio):
    assert studio.value("return _A;", "const float _A = 3;")[0] == 0
    assert "ignored-initializer" in studio.codes


def test_a_choice_between_samplers(each):
    body = "return tex2D(i.uv.x > 0.5 ? _A : _B, i.uv);"
    picture = each.screen(each.shader(body, "sampler2D _A, _B;"), 2, set={"_A": "red", "_B": "blue"})
    assert picture[0, :, :3].tolist() == [[0, 0, 255], [255, 0, 0]]


def test_a_discard_leaves_its_neighbours_derivatives_right(each):
    body = """if (fmod(i.pos.x, 2) < 1) discard;
              float a = 0; for (int n = 0; n < _ScreenParams.x; n++) a += i.uv.x / 8;
              return ddx(a) * 4;"""
    picture = each.screen(each.shader(body), background="black")
    assert (picture[:, ::2, 0] == 0).all()
    np.testing.assert_allclose(picture[:, 1::2, 0], 127.5, atol=1)


def test_a_discard_may_be_the_only_way_out_of_a_loop(each):
    body = "float a = 0; while (true) { a += 1; clip(3 - a); } return 1;"
    assert not each.screen(each.shader(body), background="black")[..., :3].any()


@pytest.mark.parametrize(
    "body",
    [
        "S s = (S)0; if (i.uv.x > 2) s.at.x = _A[0] + _A[1]; s.at = float2(_A[0], _A[1]); return float4(s.at, _B[1]);",
        "return float4(_A[0], second(_A), _B[i.uv.x + 1]);",
        "_A[0] *= 1; return float4(_A[0], _A[1], _B[1]);",
    ],
)
def test_uniform_arrays_of_short_elements(each, body):
    code = "float _A[2]; float2 _B[2]; struct S { float2 at; }; float second(float a[2]) { return a[1]; }"
    assert each.value(body, code, set={"_A": (1, 2), "_B": ((9, 9), (3, 4))}).tolist() == [1, 2, 3, 4]


WORKING_VALUE = """float g, _On;
void Store() { g = 3; }
void StoreUnless() { if (_On) return; g = 3; }
float Twice() { return 2 * g; }"""


@pytest.mark.parametrize(
    ("body", "expected", "is_needed"),
    [
        ("g = 3; return g;", 3, False),
        ("Store(); return Twice();", 6, False),
        ("if (_On) g = 1; else Store(); return Twice();", 2, False),
        ("float sum = 0; for (int n = 0; n < 3; n++) { g = n; sum += Twice(); } return sum;", 6, False),
        ("g += 3; return g;", 8, True),
        ("float before = Twice(); Store(); return before + g;", 13, True),
        ("if (!_On) Store(); return g;", 5, True),
        ("StoreUnless(); return g;", 5, True),
        ("for (int n = 1; n < _On; n++) g = 3; return g;", 5, True),
        ("do { if (_On) continue; g = 0; } while (g < 0); return g;", 5, True),
        ("switch (int(_On)) { case 0: g = 3; case 1: return g; } return 0;", 5, True),
    ],
)
def test_a_uniform_that_is_written_first_need_not_be_set(studio, body, expected, is_needed):
    assert studio.value(body, WORKING_VALUE, set={"g": 5, "_On": 1})[0] == expected
    studio.value(body, WORKING_VALUE, set={"_On": 1})
    assert ("unset" in studio.codes) == is_needed

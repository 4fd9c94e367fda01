import numpy as np
import pytest
from studio import assert_picture

UI = """Shader "ui" { Properties { _MainTex ("", 2D) = "white" {} _Stencil ("", Float) = 0 _StencilComp ("", Float) = 8
_StencilOp ("", Float) = 0 _StencilReadMask ("", Float) = 255 _StencilWriteMask ("", Float) = 255 _ColorMask ("", Float) = 15 }
SubShader { Tags { "Queue" = "Transparent" } ZTest [unity_GUIZTestMode] ColorMask [_ColorMask]
Stencil { Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }
Pass { CGPROGRAM
#pragma vertex vert
#pragma fragment frag
#pragma multi_compile _ UNITY_UI_CLIP_RECT
#include "UnityCG.cginc"
#include "UnityUI.cginc"
float4 _ClipRect, _TextureSampleAdd;
void vert(inout float4 p : POSITION, inout float4 c : COLOR, out float2 at : TEXCOORD0) { at = p.xy; p = UnityObjectToClipPos(p); }
float4 frag(float4 c : COLOR, float2 at : TEXCOORD0) : SV_Target {
#ifdef UNITY_UI_CLIP_RECT
    c *= UnityGet2DClipping(at, _ClipRect);
#endif
    return c + _TextureSampleAdd; }
ENDCG } } }"""


@pytest.mark.parametrize(
    ("options", "rows", "columns"),
    [({}, (5, 11), (4, 12)), ({"clip_rect": (0, 1, 9, 9)}, (5, 7), (8, 12)), ({"mask": "mask.png"}, (5, 11), (4, 8))],
)
def test_a_canvas_rectangle_is_in_pixels(each, options, rows, columns):
    each.image("mask.png", [[(0, 0, 0, 255)] * 4 + [(0, 0, 0, 0)] * 4])
    picture = each.render(
        each.write("ui.shader", UI), size=16, rect=(8, 6), tint=(1, 0.5, 0), background="black", **options
    )
    expected = np.zeros((16, 16, 3))
    expected[slice(*rows), slice(*columns)] = 1, 0.5, 0
    assert_picture(picture, expected)


@pytest.mark.parametrize("stage", ["sprite", "ui"])
def test_in_an_atlas_the_picture_stays_and_the_uvs_shrink(studio, stage):
    art = np.zeros((16, 16, 4), np.uint8)
    art[2:8, 4:14] = 255
    options = {"stage": stage, "size": 16, "texture": studio.image("a.png", art), "background": "black", "tint": "red"}
    code = "sampler2D _MainTex; float4 _RendererColor; float2 _Flip;"
    plain = studio.shader("return tex2D(_MainTex, i.uv).a * i.color * _RendererColor * _Flip.x;", code)
    assert_picture(studio.render(plain, in_atlas=True, **options), art[..., :3] / 255 * (1, 0, 0))
    assert studio.codes == []
    across = studio.shader("return i.uv.x + 0 * tex2D(_MainTex, i.uv);", code)
    alone, packed = (np.ptp(studio.render(across, in_atlas=is_in, **options)[4, 4:14, 0]) for is_in in (False, True))
    assert (alone, packed < alone * 0.7) == (pytest.approx(255 * 9 / 16, abs=2), True)

"""What large shader packages hold, and the packages of a project."""

from pathlib import Path

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from projects import manifest
from studio import assert_picture, cli, middle, unity_pass

from shadeloupe.model.diagnostics import Location
from shadeloupe.unity.project.packages import Version
from shadeloupe.unity.source import shaderlab
from shadeloupe.unity.source.requirements import admits
from shadeloupe.unity.source.shader import Requirement

URP = "com.unity.render-pipelines.universal"
VERSIONS = st.builds(Version, *[st.integers(0, 3)] * 3)


@given(st.text(st.characters(exclude_characters='"\\', exclude_categories=["Cs"]) | st.sampled_from("\n{}[],/*")))
def test_a_label_holds_anything_up_to_its_closing_quote(label):
    text = f'Shader "a" {{ Properties {{ _A ("{label}", Float) = 2\n_B ("b", Float) = 3 }} }}'
    properties = shaderlab.parse(text, "a.shader").properties
    assert (properties["_A"].label, properties["_B"].default) == (label, (3,))
    assert properties["_B"].at.line == label.count("\n") + 2


def test_a_forgotten_quote_is_shown_where_it_is(studio):
    found = studio.failure(studio.shader("return 1;", properties='\n_A ("a, Float) = 0\n_B ("b", Float) = 0'))
    assert (found.line, found.message) == (2, "this string never ends")


@given(VERSIONS, VERSIONS, VERSIONS, st.sampled_from("[("), st.sampled_from("])"))
def test_ranges_of_versions(version, low, high, opener, closer):
    def holds(text):
        return admits(Requirement("a", text, Location("")), version)

    first, last = (".".join(map(str, each)) for each in (low, high))
    inside = (low <= version if opener == "[" else low < version) and (
        version <= high if closer == "]" else version < high
    )
    assert holds(f"{opener}{first}, {last}{closer}") == inside
    assert holds(first) == (version >= low)
    assert holds(f"[{first}];[{last}]") == (version in (low, high))


def test_passes_and_subshaders_need_their_packages(game):
    manifest(game.studio, {"com.a": "1.5.0"})
    game.studio.write("Game/ProjectSettings/ProjectVersion.txt", "m_EditorVersion: 6000.0.23f1\n")

    def adding(color, needs):
        return unity_pass(f"return float4({color}, 1);", state=f"PackageRequirements {{ {needs} }} Blend One One")

    passes = (
        unity_pass("return float4(0, 0, UNITY_VERSION == 60000023 ? 0.4 : 0, 1);"),
        adding("0, 0.2, 0", '"com.a": "[1.2,2)" "unity": "2021.2"'),
        adding("0, 0.4, 0", '"com.a": "unity=6000.0"'),
        adding("1, 0, 0", '"com.a": "2.0"'),
        adding("1, 0, 0", f'"{URP}"'),
    )
    first = f'SubShader {{ PackageRequirements {{ "com.b" }} {unity_pass("return 1;")} }}'
    path = game.studio.write("Game/Assets/a.shader", f'Shader "a" {{ {first} SubShader {{ {"".join(passes)} }} }}')
    assert_picture(game.studio.screen(path), (0, 0.6, 0.4))
    assert "approximate" not in game.studio.codes


def test_without_a_manifest_a_package_is_taken_to_be_there(studio):
    path = studio.shader("return 1;", state='PackageRequirements { "com.a" }')
    assert_picture(studio.screen(path), (1, 1, 1))
    assert "com.a" in studio.message("approximate").message


@pytest.mark.parametrize("folder", ["Game/Packages/Tools", "Game/Library/PackageCache/com.a@1f2e", "Shared/Tools"])
def test_an_include_is_found_in_its_package(game, folder):
    manifest(game.studio, {"com.a": "file:../../Shared/Tools"})
    game.studio.write(f"{folder}/package.json", '{"name": "com.a"}')
    game.studio.write(f"{folder}/Paint.hlsl", "#define PAINT 0.6")
    path = game.studio.shader("return PAINT;", '#include "Packages/com.a/Paint.hlsl"', name="Game/Assets/a.shader")
    assert_picture(game.studio.screen(path), (0.6, 0.6, 0.6))


def test_an_all_purpose_shader_opens_as_a_ball(studio):
    unused = "sampler2D _CameraDepthTexture; struct Hidden { uint number : SV_VertexID; };"
    caster = unity_pass("return 0;", state='Tags { "LightMode" = "ShadowCaster" }')
    many = " ".join(f'_Feature{number} ("", Float) = 0' for number in range(100))
    path = studio.shader("return i.normal.xyzz;", unused, 'Tags { "LightMode" = "ForwardBase" }', many, before=caster)
    picture = studio.render(path, size=16)
    np.testing.assert_array_equal(picture, studio.render(path, size=16, mesh="sphere"))
    assert middle(picture).tolist() != picture[0, 0].tolist()


def test_every_light_keyword_has_its_light_coordinates(studio):
    code = """#pragma multi_compile POINT POINT_COOKIE DIRECTIONAL_COOKIE SPOT
#include "AutoLight.cginc"
struct Carried { DECLARE_LIGHT_COORDS(0) };"""
    body = "Carried o; appdata_base v = (appdata_base)1; COMPUTE_LIGHT_COORDS(o) return o._LightCoord.x * LIGHT_ATTENUATION(o);"
    path = studio.shader(body, code, 'Tags { "LightMode" = "ForwardAdd" }')
    assert "error[" not in cli("check", path, "--all-variants").output


def test_a_canvas_effect_shows_without_its_script(studio):
    code = """#pragma vertex vert
#pragma fragment frag
float4 _ClipRect;
float4 vert(float4 p : POSITION, inout float4 bounds : TEXCOORD1) : SV_POSITION { return UnityObjectToClipPos(p); }
float4 frag(float4 bounds : TEXCOORD1) : SV_Target { return float4(bounds.zx / 2, 0, 0.5); }"""
    state = 'Tags { "Queue" = "Transparent" } Blend [_From] [_To] Cull Off'
    path = studio.write("a.shader", f'Shader "a" {{ SubShader {{ {state} Pass {{ CGPROGRAM\n{code}\nENDCG }} }} }}')
    assert_picture(middle(studio.render(path, size=8, background="blue")), (0.5, 0, 0.5))
    assert {each.subject for each in studio.messages if each.code == "unset"} == {"_From", "_To", "TEXCOORD1"}
    given = {"_From": 1, "_To": 0, "TEXCOORD1": (0.4, 0, 0, 0)}
    assert_picture(middle(studio.render(path, size=8, set=given)), (0, 0.2, 0))


def test_an_authors_own_definitions_win_and_leave_ours_alone(studio):
    code = f"""#include "Packages/{URP}/ShaderLibrary/Lighting.hlsl"
#include "Packages/com.unity.render-pipelines.core/Runtime/Utilities/Blit.hlsl"
#pragma vertex Vert
#pragma fragment frag
float4 _BlitTexture_TexelSize;
SAMPLER(sampler_LinearClamp);
half3 AlphaPremultiply(half3 albedo, half alpha) {{ return 0.2; }}
float Sq(float x) {{ return 0.4; }}
float4 frag() : SV_Target {{ return float4(AlphaPremultiply(1, 1).x, Sq(0.5), PerceptualRoughnessToRoughness(0.5), 1); }}"""
    path = studio.write(
        "a.shader", f'Shader "a" {{ SubShader {{ Pass {{ Cull Off HLSLPROGRAM\n{code}\nENDHLSL }} }} }}'
    )
    assert_picture(studio.render(path, size=4), (0.2, 0.4, 0.25))
    assert "redefinition" not in studio.codes


def test_an_effect_of_the_post_processing_stack(studio):
    code = """#include "Packages/com.unity.postprocessing/PostProcessing/Shaders/StdLib.hlsl"
#pragma vertex VertDefault
#pragma fragment frag
TEXTURE2D_SAMPLER2D(_MainTex, sampler_MainTex);
float4 inverted(TEXTURE2D_ARGS(image, state), float2 at) { return 1 - SAMPLE_TEXTURE2D(image, state, at); }
float4 frag(VaryingsDefault i) : SV_Target { return inverted(TEXTURE2D_PARAM(_MainTex, sampler_MainTex), i.texcoord); }"""
    text = f'Shader "a" {{ SubShader {{ Cull Off ZTest Always Pass {{ HLSLPROGRAM\n{code}\nENDHLSL }} }} }}'
    shot = np.random.default_rng(2).integers(0, 256, (4, 6, 3), np.uint8)
    assert_picture(studio.render(studio.write("a.shader", text), texture=shot), 1 - shot / 255)


def test_a_large_shader_is_the_same_from_the_cache(studio):
    padding = "".join(f'[Toggle(K{n})] _P{n} ("{"long " * 40}", Range(0, 2)) = 1\n' for n in range(1000))
    state = 'Blend [_P0] One Stencil { Ref 2 } Material { Diffuse (1, 0, 0, 1) } Name "N"'
    text = Path(studio.shader("return 1;", state=state, properties=padding, after='Fallback "Diffuse"')).read_text()
    first, again = (shaderlab.parse(text, "a.shader") for _ in range(2))
    assert (again.properties, again.fallback) == (first.properties, first.fallback)
    assert vars(again.subshaders[0].passes[0]) == vars(first.subshaders[0].passes[0])
    assert again.subshaders[0] is not first.subshaders[0]

"""Writes small shaders and scenes, and draws them."""

from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import shadeloupe
from shadeloupe.cli import main

VERTEX = """
#pragma vertex vert
#pragma fragment frag
#include "UnityCG.cginc"
struct V { float4 pos : SV_POSITION; float2 uv : TEXCOORD0; float3 normal : TEXCOORD1; float3 world : TEXCOORD2;
           float4 screen : TEXCOORD3; float4 color : COLOR; };
V vert(appdata_full v) {
    V o; o.pos = UnityObjectToClipPos(v.vertex); o.uv = v.texcoord.xy; o.normal = UnityObjectToWorldNormal(v.normal);
    o.world = mul(unity_ObjectToWorld, v.vertex).xyz; o.screen = ComputeScreenPos(o.pos); o.color = v.color; return o;
}
"""
AWKWARD = "<img src=x onerror=alert(1)> \"a\" 'é',\n::error::$(b)"  # a name that must stay text
FRONT = "[camera]\nposition = [0, 0, -5]\northo_size = 1\n"
ABOVE = "[camera]\nposition = [0, 8, 0]\nrotation = [90, 0, 0]\northo_size = 4\n"


def unity_pass(body, code="", state=""):
    return f"Pass {{ {state}\nCGPROGRAM{VERTEX}{code}\nfloat4 frag(V i) : SV_Target {{ {body} }}\nENDCG\n}}"


def uv_grid(width, height=None):
    """U and V at each pixel's centre, top row first."""
    height = height or width
    return np.meshgrid((np.arange(width) + 0.5) / width, 1 - (np.arange(height) + 0.5) / height)


def channels(*planes):
    return np.stack(np.broadcast_arrays(*planes), -1).astype(np.float64)


def linear(gamma):
    gamma = np.asarray(gamma, float)
    return np.where(gamma <= 0.04045, gamma / 12.92, ((gamma + 0.055) / 1.055) ** 2.4)


def gamma(light):
    light = np.maximum(light, 0)
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055)


def assert_picture(picture, expected, tolerance=2):
    """Compares bytes with values from 0 to 1, in as many channels as `expected` has."""
    expected = np.clip(np.atleast_1d(np.asarray(expected, float)), 0, 1) * 255
    actual = picture[..., : expected.shape[-1]].astype(float)
    np.testing.assert_allclose(actual, np.broadcast_to(expected, actual.shape), atol=tolerance, rtol=0)


def middle(picture):
    return picture[picture.shape[0] // 2, picture.shape[1] // 2]


def read_png(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA"))


def thing(shader, mesh="quad", **keys):
    lines = [f"{key} = {value}" for key, value in keys.items()]
    return "\n".join(["[[object]]", f'mesh = "{mesh}"', f'shader = "{shader}"', *lines, ""])


def cli(*arguments):
    result = CliRunner().invoke(main, [str(argument) for argument in arguments], catch_exceptions=False)
    assert "Traceback" not in result.output
    return result


class Studio:
    def __init__(self, renderer, messages, adapter):
        self.renderer, self.messages, self.adapter = renderer, messages, adapter
        messages.clear()

    @property
    def codes(self):
        return [message.code for message in self.messages]

    def message(self, code):
        return next(message for message in self.messages if message.code == code)

    def write(self, name, content):
        path = Path(name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return name

    def image(self, name, pixels):
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Image.fromarray(np.asarray(pixels, np.uint8)).save(name)
        return name

    def shader(self, body, code="", state="", properties="", tags="", name="test.shader", before="", after=""):
        passes = before + unity_pass(body, code, state)
        text = f'Shader "{Path(name).stem}" {{ Properties {{ {properties} }}\nSubShader {{ Tags {{ {tags} }}\n'
        return self.write(name, f"{text}{passes} }} {after} }}")

    def solid(self, name, state="", tags="", after=""):
        properties = '_Color ("", Color) = (1, 1, 1, 1)'
        return self.shader("return _Color;", "float4 _Color;", state, properties, tags, name, after=after)

    def render(self, path, **options):
        return self.renderer.render(path, **options)

    def screen(self, path, size=8, **options):
        return self.render(path, size=size, mesh="screen", **options)

    def value(self, body, code="", **options):
        """What a fragment function returns at UV (0.5, 0.5), unclamped."""
        path = self.shader(body, code, properties=options.pop("properties", ""))
        return self.screen(path, 1, floats=True, background="transparent", **options)[0, 0]

    def scene(self, text, size=32, **options):
        return self.render(self.write("scene.toml", text), size=size, **options)

    def fsh(self, body, code="", name="test.fsh"):
        return self.write(name, f"{code}\nvoid main() {{\n{body}\n}}\n")

    def failure(self, path, kind=shadeloupe.ShaderError, **options):
        with pytest.raises(kind) as caught:
            self.render(path, **{"size": 4} | options)
        return caught.value.diagnostics[0]

"""What the page shows, copies and saves agrees with the picture."""

import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from pages import click, copied, drop, fact, numbers, panel, picture, save, shows, shows_exactly
from playwright.sync_api import expect
from studio import FRONT, assert_picture, cli, middle, read_png, thing

SCENE = f"msaa = 1\n{FRONT}"
TEXTURED = ("return tex2D(_A, i.uv);", "sampler2D _A;")


def test_a_click_gives_the_visible_triangle_and_a_masked_pass_is_not_drawn(studio, show):
    ball = studio.shader("\nfloat z = i.normal.z;\nreturn -z;", state="Cull Off")
    mask = studio.shader("return 1;", state="ColorMask 0 ZWrite Off", name="mask.shader")
    objects = thing(ball, "sphere", scale=2) + thing(mask, position=[0, 0, -2], scale=2)
    page = show(studio.write("a.toml", SCENE + objects))
    panel(page, "source")
    for turned in (0, 180):  # so that the hidden triangle is drawn first once, and last once
        studio.write("a.toml", SCENE + objects.replace("scale", f"rotation = [0, {turned}, 0]\nscale", 1))
        click(page, 9, 6)
        expect(page.locator("#history .list button")).to_have_text([re.compile("masked$"), re.compile("drawn$")])
        expect(page.get_by_role("button", name="float z")).to_contain_text("z = -0.9")
    assert numbers(fact(page, "After"))[0] == pytest.approx(picture(page)[6, 9, 0] / 255)
    expect(page.get_by_label("Triangle").locator("option")).to_have_text(["Front face: drawn", re.compile("Back face: [^d]")])  # fmt: skip
    page.get_by_label("Triangle").select_option(index=1)
    expect(page.get_by_role("button", name="float z")).to_contain_text("z = 0.9")


def test_a_line_of_an_include_shows_on_every_object_that_runs_it(studio, show):
    studio.write("lib.cginc", "float tone(float x) {\nfloat y = x / 4;\nreturn y * 0; }")
    one, other = (studio.shader(f"return tone({x});", '#include "lib.cginc"', name=f"{x}.shader") for x in (1, 3))
    objects = (thing(path, position=[x, 0, 0], scale=0.5) for path, x in ((one, -0.6), (other, 0), (one, 0.6)))
    page = show(studio.write("a.toml", SCENE + "".join(objects)))
    panel(page, "source")
    shows(page, (0, 0, 0))
    page.get_by_label("Source file").select_option(label="lib.cginc")
    page.get_by_role("button", name="float y").click()
    shows(page, [[0.25], [0.75], [0.25]], lambda pixels: pixels[8, 3:14:5])
    assert cli(*shlex.split(copied(page, "Command line"))[1:-1], "y.npy").exit_code == 0
    assert np.load("y.npy")[8, 3:14:5, 0].tolist() == [0.25, 0.75, 0.25]


def test_nothing_of_one_file_lingers_in_the_next(studio, show):
    studio.write("lib.cginc", "")
    studio.shader("\nfloat first = 0.2;\nreturn first;", '#include "lib.cginc"', name="first.shader")
    second = studio.shader("\nfloat second = 0.6;\nreturn second;", '#include "lib.cginc"', name="second.shader")
    page = show("first.shader")
    click(page, 1, 1)
    page.get_by_role("button", name="float first").click()
    page.get_by_role("button", name="Pin").click()
    page.get_by_label("Time in seconds").fill("25")
    copied(page, "Command line")

    page.get_by_role("button", name="All files").click()
    page.get_by_label("Filter by name").fill("second.shader")
    page.get_by_role("button", name="second.shader").click()
    shows(page, [0.6] * 3)
    expect(page.get_by_label("Picture file")).to_have_value("second.png")
    expect(page.get_by_label("Time in seconds")).to_have_value("0.00")
    expect(page.locator("#outcome")).to_have_text("")
    panel(page, "source")
    expect(page.locator("#code")).to_contain_text("float second")
    expect(page.locator("#files option")).to_have_text(["second.shader", "lib.cginc"])
    expect(page.locator(":is(#wiping, #pinned, #legend, #marker, #history .list):visible")).to_have_count(0)
    studio.shader("return 1;", name=second)
    expect(page.locator("#files option")).to_have_text(["second.shader"])


def test_a_saved_material_draws_the_same_and_loses_nothing(studio, show):
    def slot(name, letter):
        pointer = f"m_Texture: {{fileID: 2800000, guid: {letter * 32}, type: 3}}"
        return f"    - {name}: {{{pointer}, m_Scale: {{x: 1, y: 1}}, m_Offset: {{x: 0, y: 0}}}}\n"

    properties = " ".join(f'_{name} ("{name}", {"Cube" if name == "E" else "2D"}) = "" {{}}' for name in "ABCDE")
    studio.shader(*TEXTURED, properties=properties, name="a.shader")
    studio.write("a.shader.meta", f"guid: {'a' * 32}\n")
    studio.image("Art/old.png", [[(9, 9, 9)]])
    studio.write("Art/old.png.meta", f"guid: {'c' * 32}\n")
    studio.write(
        "a.mat",
        f"%YAML 1.1\n--- !u!21 &2100000\nMaterial:\n  m_Shader: {{fileID: 4800000, guid: {'a' * 32}, type: 3}}\n"
        "  m_EnableInstancingVariants: 1\n  m_LightmapFlags: 2\n  m_DoubleSidedGI: 1\n  m_SavedProperties:\n"
        f"    m_TexEnvs:\n{slot('_B', 'b')}{slot('_D', 'c')}{slot('_Earlier', 'e')}    m_Floats:\n    - _Former: 0.5\n"
        "--- !u!114 &77\nMonoBehaviour:\n  version: 9\n",
    )
    page, rows = show("a.mat"), ".image-row"
    shows(page, [0.5] * 3)
    odd = np.random.default_rng(1).integers(0, 255, (5, 6, 3))
    drop(page.locator(rows).nth(0), "odd.png", odd)
    drop(page.locator(rows).nth(2), "old.png", [[(9, 9, 9)]])
    expect(page.locator(f"{rows}.changed")).to_have_count(2)
    page.get_by_label("D", exact=True).select_option("None (grey)")
    page.get_by_label("E", exact=True).select_option("panorama")
    page.get_by_label("Render queue", exact=True).fill("2451")
    expect(page.get_by_label("Render queue name")).to_have_value("2450")
    save(page, "material")
    expect(page.locator("#outcome")).to_have_text("Saved odd.png, odd.png.meta, panorama.png, panorama.png.meta, a-tuned.mat")  # fmt: skip
    shows_exactly(page, studio.screen("a-tuned.mat", 16))
    assert picture(page)[..., 0].std() > 20
    text = Path("a-tuned.mat").read_text()
    kept = ("b" * 32, "e" * 32, "Variants: 1", "LightmapFlags: 2", "SidedGI: 1", "_Former: 0.5", "&77", "Queue: 2451")
    assert [each for each in kept if each not in text] == []
    assert re.findall(rf"(\w+):\s+m_Texture.*{'c' * 32}", text) == ["_C"]
    assert "textureShape: 2" in Path("panorama.png.meta").read_text()


def test_a_saved_ramp_still_clamps(studio, show):
    path = studio.shader("return tex2D(_Ramp, 1.25);", "sampler2D _Ramp;", properties='_Ramp ("Ramp", 2D) = "" {}')
    page, last_band = show(path), (1, 0.96, 0.8)
    page.get_by_label("Ramp", exact=True).select_option("bands")
    shows(page, last_band)
    save(page, "material")
    expect(page.locator("#outcome")).to_contain_text("test.mat")
    np.testing.assert_allclose(studio.screen("test.mat", 1)[0, 0, :3] / 255, last_band, atol=0.005)


def test_a_scene_keeps_its_light_its_time_and_its_tuned_values(studio, show):
    lit = studio.shader("return _LightColor0;", "float4 _LightColor0;", 'Tags { "LightMode" = "ForwardBase" }')
    solid, head = studio.solid("solid.shader"), f"time = 1.5\n{SCENE}"
    far, near = thing(lit, scale=3), thing(solid, position=[0, 0, -1], set='{ _Color = "red" }')
    sun, other = "[[light]]\nrotation = [160, 70, 0]\nintensity = 0.6\n", thing(solid, position=[0, 0, 1])
    page = show(studio.write("a.toml", head + sun + far + near + other))
    expect(page.get_by_label("Time in seconds")).to_have_value("1.50")
    page.get_by_label("_Color", exact=True).fill("#00ff00")
    shows(page, (0, 1, 0))
    studio.write("a.toml", head + sun + thing(solid, position=[0, 0, 2], set='{ _Color = "blue" }') + other + far + near)  # fmt: skip
    expect(page.locator("#object-list button")).to_have_count(4)
    shows(page, [(0, 1, 0), (0.6, 0.6, 0.6)], lambda pixels: pixels[8, [8, 0]])

    panel(page, "settings")
    for label, value in (("Height", "20"), ("Direction", "-110"), ("Intensity", "0.6")):  # the same way as 160, 70
        expect(page.get_by_label(f"{label} value")).to_have_value(value)
    page.get_by_role("slider", name="Height").press("ArrowRight")
    page.get_by_label("Intensity value").fill("0.2")
    shows(page, [0.2] * 3, lambda pixels: pixels[0, 0])
    assert "--light 21,-110 --light-intensity 0.2" in copied(page, "Command line")
    page.get_by_label("Time in seconds").fill("2.125")
    save(page, "scene")
    expect(page.locator("#outcome")).to_have_text("Saved a-tuned.toml")
    panel(page, "settings")
    page.get_by_role("button", name="Reset Height").click()
    studio.write("a.toml", f"{head}[[light]]\n{far}")
    expect(page.get_by_label("Direction value")).to_have_value("-30")
    studio.write("a.toml", f'{head}[[light]]\ntype = "point"\n{far}')
    expect(page.locator("#settings")).to_contain_text("no directional light")
    expect(show("a-tuned.toml").get_by_label("Time in seconds")).to_have_value("2.125")


def test_a_tuned_value_follows_a_moved_object_and_is_not_left_to_another(studio, show):
    def placed(x, color):
        return thing(studio.solid("solid.shader"), position=[x, 0, 0], scale=0.5, set=f'{{ _Color = "{color}" }}')

    def row(pixels):
        return pixels[8, 3:14:5]

    page, nothing, green, blue = show(studio.write("a.toml", SCENE + placed(0, "red"))), *np.eye(4)[[3, 1, 2], :3]
    page.get_by_label("_Color", exact=True).fill("#00ff00")
    shows(page, [nothing, green, nothing], row)
    for objects, colors in (
        (placed(-0.6, "red"), [green, nothing, nothing]),
        (placed(0.6, "blue") + placed(-0.6, "red"), [green, nothing, blue]),
        (placed(0.6, "blue"), [nothing, nothing, blue]),
    ):
        studio.write("a.toml", SCENE + objects)
        shows(page, colors, row)


def test_keywords_ranges_and_the_wireframe(studio, show):
    body = "\n#ifdef GREEN\nreturn float4(_Level / 2, 1, 0, 1);\n#endif\nreturn float4(_Level / 2, 0, 1, 1);"
    code, properties = "float _Level;\n#pragma multi_compile BLUE GREEN", '_Level ("Level", Range(0, 1)) = 0.2'
    page = show(studio.shader(body, code, properties=properties))
    page.get_by_label("Level value").fill("7")
    page.get_by_label("Level value").blur()
    expect(page.get_by_label("Level value")).to_have_value("1")
    page.get_by_label("BLUE", exact=True).click()  # one of the two is always on
    expect(page.get_by_label("BLUE", exact=True)).to_be_checked()
    page.get_by_label("GREEN", exact=True).check()
    expect(page.get_by_label("BLUE", exact=True)).not_to_be_checked()
    shows(page, (0.5, 1, 0))

    page.locator("#views [value=wireframe]").check()
    assert cli(*shlex.split(copied(page, "Command line"))[1:]).exit_code == 0
    page.get_by_label("Seconds of the clip").fill("0.1")
    save(page, "clip")
    expect(page.locator("#outcome")).to_have_text("Saved test.webp")
    shows_exactly(page, read_png("test.webp"), read_png("test.png"))
    assert len(np.unique(picture(page)[4:12, 4:12].reshape(-1, 4), axis=0)) > 1  # the quad's diagonal


def test_an_image_dropped_on_a_scene_goes_to_the_object_under_it_or_says_why_not(studio, show):
    art = studio.shader(*TEXTURED, properties='_B ("", 2D) = "" {} [MainTexture] _A ("Art", 2D) = "black" {}')
    objects = thing(art, scale=0.5) + thing(studio.solid("solid.shader"), position=[0.7, 0, 0], scale=0.5)
    page = show(studio.write("a.toml", SCENE + objects))
    shows(page, (1, 1, 1), lambda pixels: pixels[8, 13])
    for across, said in ((0.05, "Drop the image on an object"), (0.85, "solid has no texture"), (0.5, "is now Art")):
        drop(page.locator("#picture"), "teal.png", [[(0, 102, 102)]], across)
        expect(page.locator("#status")).to_contain_text(said)
    shows(page, (0, 0.4, 0.4))


def test_a_sprite_s_size_its_alpha_and_its_swift(studio, preview, tab):
    body = "gl_FragColor = vec4(u_sprite_size / 255.0, texture2D(u_art, v_tex_coord).b, 1.0) * a_level;"
    studio.image("art@2x.png", [[(0, 0, 255)]])
    page = tab(preview(studio.fsh(body), "--set", "u_art=art@2x.png", "--set", "a_level=0.4").address)
    expect(page.get_by_label("u_sprite_size x")).to_be_visible()
    drop(page.locator("#picture"), "hero@2x.png", np.zeros((20, 60, 3)))
    expect(page.get_by_label("u_sprite_size x")).to_have_value("30")
    page.locator("#views [value=alpha]").check()
    shows(page, [0.4] * 3)
    page.locator("#views [value=picture]").check()
    page.get_by_label("Blend mode", exact=True).select_option("replace")
    page.get_by_label("Node alpha value").fill("0.5")
    shows(page, np.array([30 / 255, 10 / 255, 1]) * 0.4)
    page.locator("#picture").hover()
    expect(page.locator("#readout")).to_contain_text("A 0.4")

    text = copied(page, "Swift")
    wanted = ('imageNamed: "art"', 'SKAttribute(name: "a_level", type: .float)', "= .replace", "node.alpha = 0.5")
    assert [each for each in wanted if each not in text] == []
    drawn = studio.render("test.fsh", swift=studio.write("a.swift", text), size=(30, 10), background="black")
    assert_picture(middle(drawn), middle(picture(page))[:3] / 255)


def test_numbers_are_whole_and_agree_and_a_long_statement_can_be_clicked(studio, show):
    body = """
int big = 123456789 + int(i.uv.x);
float third
    = /* a; b */ 1.0 /
    (3 + floor(i.uv.x));
if (big > 0)
    third++;
return float4(0.4, 0.2, 0, 2);"""
    page = show(studio.shader(body, state="Blend SrcAlpha OneMinusSrcAlpha"))
    click(page, 2, 1)
    expect(page.get_by_role("button", name="int big")).to_contain_text("big = 123456789")
    expect(page.locator("#code")).to_contain_text("third = 0.33333334")
    page.locator("#picture").hover()
    expect(page.locator("#readout")).to_contain_text("R")
    in_loupe = [float(each) for each in page.locator("#readout").inner_text().split()[3::2]]
    np.testing.assert_allclose([in_loupe[:3], numbers(fact(page, "After"))[:3]], [(0.4, 0.2, 0)] * 2, atol=0.003)
    assert numbers(fact(page, "Output"))[3] == 2

    lines = page.locator("button.line").all_inner_texts()[-6:]
    assert [each[:6] for each in lines] == ["int bi", "float ", "= /* a", "(3 + f", "third+", "return"]
    page.get_by_role("button", name="floor(i.uv.x)").click()
    expect(page.locator("#span")).to_have_text("from 0.333333 to 0.333333")


def test_a_folder_s_contact_sheet_has_its_scenes(studio, tab):
    studio.write("f/a.toml", SCENE + thing(Path(studio.solid("f/solid.shader")).name))
    studio.write("f/pyproject.toml", "[project]\n")
    assert cli("render", "f", "--size", 16, "-o", "out").exit_code == 0
    expect(tab(Path("out/index.html").absolute().as_uri()).locator("figcaption")).to_have_text(["a.toml", "solid.shader"])  # fmt: skip


def test_the_showcase_is_on_says_what_it_chose_and_is_saved_only_when_asked(studio, preview, tab):
    path = studio.shader("return tex2D(_MainTex, i.uv);", "sampler2D _MainTex;", properties='_MainTex ("Art", 2D) = "white" {}')  # fmt: skip
    page = tab(preview(path, "--size", 16).address)
    shows_exactly(page, studio.render(path, size=16, showcase=True))
    dressed, note = picture(page), page.locator("#showcase-note summary").inner_text()
    assert cli("render", path, "--size", 16, *shlex.split(note), "-o", "note.png").exit_code == 0
    assert cli(*shlex.split(copied(page, "Command line"))[1:]).exit_code == 0
    assert (read_png("note.png") == dressed).all() and (read_png("test.png") == dressed).all()

    plain = studio.render(path, size=16)
    assert (plain != dressed).any()
    for what, name in (("material", "test.mat"), ("scene", "test.toml")):
        save(page, what)
        expect(page.locator("#outcome")).to_contain_text(f"{name}. It leaves out the showcase's values")
        assert (studio.render(name, size=16) == plain).all()
    page.get_by_label("Put the showcase's values").check()
    page.get_by_label("Scene file").fill("dressed.toml")
    save(page, "scene")
    expect(page.locator("#outcome")).to_have_text("Saved dressed.toml")
    assert (studio.render("dressed.toml") == dressed).all()

    page.get_by_role("switch", name="Showcase").uncheck()
    shows_exactly(page, plain)
    expect(page.locator("#showcase-note")).to_be_hidden()

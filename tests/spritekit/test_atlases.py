import json
import plistlib

import numpy as np
import pytest
from studio import assert_picture

import shadeloupe
from shadeloupe.effects import library

ART = np.zeros((8, 10, 4), np.uint8)
ART[1:4, 2:7] = np.random.default_rng(3).integers(0, 256, (3, 5, 4))
ART[1:4, 2:7, 3] = 255
PASS = "gl_FragColor = SKDefaultShading();"


def page(rotated):
    kept = np.rot90(ART[1:4, 2:7], -1) if rotated else ART[1:4, 2:7]
    image = np.zeros((16, 16, 4), np.uint8)
    image[6 : 6 + kept.shape[0], 9 : 9 + kept.shape[1]] = kept
    return image


def compiled(studio, rotated, form=plistlib.FMT_BINARY):
    sprite = {"name": "hero.png", "spriteOffset": "{2, 4}", "spriteSourceSize": "{10, 8}", "textureRotated": rotated}
    sprite["textureRect"] = "{{9, 6}, {3, 5}}" if rotated else "{{9, 6}, {5, 3}}"
    studio.image("S.atlasc/S.1.png", page(rotated))
    studio.write("S.atlasc/S.plist", plistlib.dumps({"images": [{"path": "S.1.png", "subimages": [sprite]}]}, fmt=form))
    return "S.atlasc"


def texture_packer(studio, rotated, as_array=False):
    sprite = {"frame": {"x": 9, "y": 6, "w": 5, "h": 3}, "rotated": rotated, "sourceSize": {"w": 10, "h": 8}}
    sprite["spriteSourceSize"] = {"x": 2, "y": 1, "w": 5, "h": 3}
    frames = [{"filename": "hero.png", **sprite}] if as_array else {"hero.png": sprite}
    return studio.write(
        "s.json", "\ufeff" + json.dumps({"frames": frames, "meta": {"image": studio.image("p.png", page(rotated))}})
    )


def loose(studio, _):
    studio.image("S.atlas/hero.png", ART)
    return "S.atlas"


def catalog(studio, _):
    studio.image("S.spriteatlas/hero.imageset/any.png", ART)
    studio.write(
        "S.spriteatlas/hero.imageset/Contents.json",
        '{"images": [{"filename": "any.png", "scale": "1x"}, {"scale": "2x"}]}',
    )
    return "S.spriteatlas"


FORMATS = [
    compiled,
    lambda s, r: compiled(s, r, plistlib.FMT_XML),
    texture_packer,
    lambda s, r: texture_packer(s, r, True),
    loose,
    catalog,
]


@pytest.mark.parametrize("write", FORMATS)
@pytest.mark.parametrize("rotated", [False, True])
def test_an_entry_is_drawn_as_its_source_image(studio, write, rotated):
    picture = studio.render(studio.fsh(PASS), texture=f"{write(studio, rotated)}#hero", background="transparent")
    assert_picture(picture, ART / 255, 1)


def test_coordinates_address_the_page_and_turn_with_the_entry(each):
    picture = each.render(
        each.fsh("gl_FragColor = vec4(v_tex_coord, 0.0, 1.0);"), texture=f"{compiled(each, True)}#hero"
    )
    rows, columns = np.indices((3, 5))
    assert_picture(picture[1:4, 2:7], np.dstack([9 + 2.5 - rows, 16 - 6.5 - columns]) / 16, 1)


def test_in_an_atlas_a_plain_sprite_is_the_same_and_a_wide_tap_meets_a_neighbour(studio):
    options = {"texture": ART, "background": "transparent", "in_atlas": True}
    assert_picture(studio.render(studio.fsh(PASS), **options), ART / 255, 1)
    tap = studio.fsh("gl_FragColor = texture2D(u_texture, v_tex_coord + vec2(0.3, 0.0));")
    assert studio.render(tap, **options)[2, 4, 3] == 255
    assert studio.render(tap, **options | {"in_atlas": False})[2, 4, 3] == 0


@pytest.mark.parametrize(
    "effect", [each for each in library().values() if each.engine == "SpriteKit"], ids=lambda each: each.name
)
def test_the_librarys_effects_are_the_same_in_an_atlas_and_fade(studio, effect):
    path = effect.scene.with_suffix(".fsh")
    alone, packed = (studio.render(path, in_atlas=packed, background="black") for packed in (False, True))
    np.testing.assert_allclose(packed, alone, atol=3)
    unset = studio.render(path, background="black", set={"a_rect": "0,0,0,0", "a_trim": "0,0,0,0"})
    assert (unset == alone).all()
    sprite = f'[[sprite]]\ntexture = "sprite"\nshader = "{path.as_posix()}"\nanchor = [0, 0]\nalpha = 0.5\n'
    assert_picture(studio.scene('background = "black"\n' + sprite, 256), alone[..., :3] / 510)


def test_the_librarys_outline_is_one_line_behind_the_art(studio):
    art = np.zeros((32, 32, 4), np.uint8)
    art[10:22, 10:22] = (80, 40, 0, 255)
    options = {"texture": art, "background": "transparent", "set": {"u_width": 4, "u_color": "cyan"}}
    row = studio.render(library()["outline"].scene.with_suffix(".fsh"), **options)[16]
    assert_picture(row[10:22], art[16, 10:22] / 255, 0)
    assert_picture(row[6:10], (0, 1, 1, 1))
    assert not row[:5, 3].any()


def test_broken_atlases_are_named(studio):
    path = studio.fsh(PASS)
    assert (
        "did you mean 'hero'"
        in studio.failure(path, shadeloupe.InputError, texture=f"{compiled(studio, False)}#herp").hint
    )
    for content in (
        '{"frames": {"hero": {}}}',
        "[",
        '{"frames": {"hero": {"frame": {"x": 9, "y": 0, "w": 99, "h": 1}}}}',
    ):
        studio.image("s.png", ART)
        assert (
            studio.failure(path, shadeloupe.InputError, texture=f"{studio.write('s.json', content)}#hero").file
            == "s.json"
        )

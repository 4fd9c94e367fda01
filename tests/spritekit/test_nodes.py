import numpy as np
import pytest
from studio import assert_picture, channels, uv_grid

X, Y = (plane * 32 for plane in uv_grid(32))
BLACK = 'background = "black"\n'
S, D = np.array([0.8, 0.4, 0.2]) * 0.6, np.array([0.2, 0.6, 0.9])


def node(table="sprite", **keys):
    return f"[[{table}]]\n" + "".join(f"{key} = {value}\n" for key, value in keys.items())


def whole(**keys):
    return node(size=[32, 32], anchor=[0, 0], **keys)


def box(left, bottom, right, top):
    return (left < X) & (right > X) & (bottom < Y) & (top > Y)


@pytest.mark.parametrize(
    ("mode", "expected"),
    {
        "alpha": S + D * 0.4,
        "add": S + D,
        "subtract": D - S,
        "multiply": S * D,
        "multiply_x2": 2 * S * D,
        "screen": S + D * (1 - S),
        "replace": S,
        "multiply_alpha": S * D + D * 0.4,
    }.items(),
)
def test_blend_modes(each, mode, expected):
    assert_picture(
        each.scene(f"background = {D.tolist()}\n" + whole(color=[0.8, 0.4, 0.2, 0.6], blend=f'"{mode}"')), expected
    )


@pytest.mark.parametrize("k", [0, 0.4, 1])
def test_the_tint_formula(each, k):
    texel, color, alpha = np.array([200, 100, 250, 204]) / 255, np.array([0.2, 0.9, 0.5, 0.7]), 0.8
    each.image("t.png", [[texel * 255]])
    a = alpha * (1 - k + k * color[3])
    expected = texel[:3] * texel[3] * a * (1 - k + k * color[:3]) + (1 - texel[3] * a) * D
    assert_picture(
        each.scene(
            f"background = {D.tolist()}\n" + whole(texture='"t.png"', color=color.tolist(), color_blend=k, alpha=alpha)
        ),
        expected,
    )


def test_a_shader_that_ignores_the_mix_does_not_fade(studio):
    assert_picture(
        studio.scene(BLACK + whole(shader=f'"{studio.fsh("gl_FragColor = vec4(1.0);")}"', alpha=0.2)), (1, 1, 1)
    )


def test_anchor_rotation_and_children(each):
    parent = node(position=[16, 8], size=[8, 4], anchor=[0, 0], rotation=90, scale=2, alpha=0.5, color='"red"')
    child = node("sprite.child", position=[2, -4], size=[2, 2], color='"green"', alpha=0.5)
    assert_picture(each.scene(BLACK + parent + child), channels(box(8, 8, 16, 24) * 0.5, box(22, 10, 26, 14) * 0.25, 0))


def test_z_adds_up_and_ties_go_by_order(studio):
    red, green, blue = (f'"{name}"' for name in ("red", "green", "blue"))
    assert_picture(studio.scene(whole(color=red) + whole(color=green)), (0, 1, 0))
    child = node("sprite.child", size=[64, 64], color=blue, z=-0.5)
    assert_picture(studio.scene(whole(color=red, z=1) + child + whole(color=green, z=0.2)), (1, 0, 0))
    assert_picture(
        studio.scene(whole(color=red, z=1, alpha=1, hidden="true") + child + whole(color=green, z=0.2)), (0, 1, 0)
    )


def test_filtering(each):
    each.image("t.png", [[0, 255]])
    assert_picture(each.scene(whole(texture='"t.png"')), channels((X - 8) / 16))
    assert_picture(each.scene(whole(texture='"t.png"', filter='"nearest"')), channels(X > 16))


def test_points_and_pixels(studio):
    studio.image("hero.png", np.full((4, 4, 3), (255, 0, 0)))
    studio.image("hero@2x.png", np.full((8, 8, 3), (0, 255, 0)))
    sprite = node(texture='"hero.png"', position=[8, 8])
    assert_picture(studio.scene(BLACK + sprite), channels(box(6, 6, 10, 10), 0))
    assert_picture(studio.scene(BLACK + "scale = 2\n" + sprite), channels(0, box(12, 12, 20, 20)))
    assert_picture(studio.scene(BLACK + sprite.replace("hero", "hero@2x")), channels(0, box(6, 6, 10, 10)))


def test_attributes_differ_from_node_to_node(studio):
    shader = f'"{studio.fsh("gl_FragColor = vec4(a_level, u_shared, 0.0, 1.0);")}"'
    nodes = (
        node(shader=shader, size=[16, 32], position=[x, 16], attributes=f"{{ a_level = {x / 32} }}") for x in (8, 24)
    )
    assert_picture(
        studio.scene("globals.u_shared = 0.5\n" + "".join(nodes)), channels(np.where(X < 16, 0.25, 0.75), 0.5)
    )


def test_an_effect_node_spans_its_children_and_fades_them_as_one(each):
    shader = each.fsh("gl_FragColor = vec4(v_tex_coord, 0.0, 1.0) * SKDefaultShading().a;")
    children = node("sprite.child", size=[12, 8], position=[-2, 0]) + node(
        "sprite.child", size=[12, 8], position=[2, 0]
    )
    picture = each.scene(BLACK + node(type='"effect"', shader=f'"{shader}"', position=[16, 12], alpha=0.5) + children)
    assert_picture(picture, channels((X - 8) / 16, (Y - 8) / 8) * box(8, 8, 24, 16)[..., None] / 2)


def test_a_shader_over_the_whole_scene(each):
    shader = each.fsh("gl_FragColor = texture2D(u_texture, v_tex_coord.yx).bgra;")
    picture = each.scene(
        'background = "blue"\n'
        + node(size=[8, 16], anchor=[0, 0], color='"green"')
        + node("effect", shader=f'"{shader}"')
    )
    assert_picture(picture, channels(~box(0, 0, 16, 8), box(0, 0, 16, 8), 0))


def test_a_fill_shader_spans_the_bounding_box(each):
    shader = each.fsh("gl_FragColor = vec4(v_tex_coord, 1.0, 1.0);")
    picture = each.scene(
        BLACK + node(type='"circle"', radius=12, position=[16, 16], fill_shader=f'"{shader}"', line_width=0)
    )
    radius = np.hypot(X - 16, Y - 16)
    assert_picture(picture[radius < 11], channels((X - 4) / 24, (Y - 4) / 24, 1)[radius < 11])
    assert_picture(picture[radius > 13], (0, 0, 0))


def test_a_hollow_polygon_is_filled_once(each):
    points = [[4, 4], [28, 4], [28, 28], [20, 28], [20, 12], [12, 12], [12, 28], [4, 28]]
    shape = node(type='"polyline"', points=points[3:] + points[:3], closed="true", fill=[1, 1, 1, 0.5], line_width=0)
    assert_picture(each.scene(BLACK + shape), channels(box(4, 4, 28, 28) & ~box(12, 12, 20, 32)) / 2)


def test_a_stroke_shader_gets_the_distance_along_the_path(each):
    shader = f'"{each.fsh("gl_FragColor = vec4(v_path_distance / u_path_length, u_path_length / 100.0, 0.0, 1.0);")}"'
    line = each.scene(BLACK + node(type='"polyline"', points=[[4, 16], [28, 16]], line_width=4, stroke_shader=shader))
    assert_picture(line, channels((X - 4) / 24, 0.24) * box(4, 14, 28, 18)[..., None])
    frame = each.scene(
        BLACK + node(type='"rectangle"', size=[20, 10], position=[16, 16], line_width=2, stroke_shader=shader)
    )
    assert_picture(frame[..., 1:], channels(box(5, 10, 27, 22) & ~box(7, 12, 25, 20)) * 0.6)
    assert frame[10:12, 15:17, 0].mean() == pytest.approx(255 * 40 / 60, abs=3)

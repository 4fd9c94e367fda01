"""SpriteKit, as it runs on Metal.

Colours are premultiplied and gamma-encoded throughout. Points count from the bottom left, and so
does `v_tex_coord`.

- `shaders` turns a `.fsh` into a program with values. Its uniforms are undeclared, so they come from
  the user, from `swift`, from the `header` comment, or else from `inference` and `guesses`.
- `planner` turns a tree of nodes into a `Frame`.
"""

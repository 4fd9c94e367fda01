"""Plain typed records that every other package shares.

What holds throughout:

- Lines and columns count from 1.
- Matrices act on column vectors.
- Textures and render targets hold their bottom row first, so UV (0, 0) is the bottom left.
  Pictures that leave the product hold their top row first.
- Depth is reversed: 1 at the near plane, 0 at the far plane.
"""

"""Unity, as its editor draws into a texture on Direct3D, Metal and Vulkan.

Depth is reversed, and the projection is flipped so that a target holds its bottom row first.

- `source` turns a `.shader` file into programs. `include` and `builtin` are our own versions of
  Unity's include files and shaders.
- `project` reads what the editor stores: settings, materials and GUIDs.
- `frame` turns a scene into a `Frame`.
"""

"""Finds mistakes in shaders. docs/checks.md explains each code.

`checker` compiles every pass and applies `expressions`, `outputs`, `passes` and `halos`, with no GPU.
`conditions` holds the rules that need a render.
"""

"""Reads the shaders and the literal values that Swift source holds. It runs none of it."""

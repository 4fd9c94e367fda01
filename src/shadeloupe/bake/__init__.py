"""Bakes outlines, glows, shadows and shaders into sprites, where a shader cannot draw past the edge."""

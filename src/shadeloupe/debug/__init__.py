"""Finds out why a pixel is what it is, by drawing instrumented programs."""

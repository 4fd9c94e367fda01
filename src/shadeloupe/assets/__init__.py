"""Files in and out: scenes, images, meshes, atlases and clips.

An image array has its top row first and straight alpha. A `Texture` has its bottom row first.
Every reader turns a bad file into an `InputError` that names it. Every writer is atomic.
"""

"""Slang, in a process of its own, and the disk cache that saves starting it."""

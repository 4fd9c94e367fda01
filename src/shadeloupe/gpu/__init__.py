"""Runs a Frame on a GPU or a software driver. This is the only package that imports wgpu.

It knows no engine. What it reads back has its bottom row first, as the target does.
"""

import os
import tempfile

# Mesa complains on standard error when this is unset, as it is in containers.
os.environ.setdefault("XDG_RUNTIME_DIR", tempfile.gettempdir())
os.environ.setdefault("EGL_LOG_LEVEL", "fatal")

"""Guards shaders with stored pictures, and runs their functions on arrays. Importing it loads nothing."""

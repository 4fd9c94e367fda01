"""Makes the engines' loose HLSL and GLSL into source that Slang takes with the same meaning.

Unity's language is whatever Microsoft's FXC accepts, and SpriteKit's is a blend of GLSL and Metal.
Both convert between types where Slang does not. So after Slang's preprocessor has run, the program
is parsed, each expression is given its type, and every conversion is written out:

    sources ─► preprocess ─► parser ─► module (statements, expressions) ─► stages ─► Slang

Each statement of the result carries the place that it came from. `build` is the way in.
"""

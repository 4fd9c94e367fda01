// What stands before a surface shader's own code.

#include "UnityCG.cginc"
#include "Lighting.cginc"
#ifdef SL_STANDARD
#include "UnityPBSLighting.cginc"
#endif
#include "AutoLight.cginc"

// Shaders read these members by name: the rows of the matrix from tangent space to the world.
#define INTERNAL_DATA half3 internalSurfaceTtoW0, internalSurfaceTtoW1, internalSurfaceTtoW2;
#ifdef SL_TANGENT_SPACE
#define WorldNormalVector(data, normal) \
    mul(float3x3(data.internalSurfaceTtoW0, data.internalSurfaceTtoW1, data.internalSurfaceTtoW2), (float3)(normal))
#define WorldReflectionVector(data, normal) reflect(data.worldRefl, WorldNormalVector(data, normal))
#else
#define WorldNormalVector(data, normal) (normal)
#define WorldReflectionVector(data, normal) data.worldRefl
#endif

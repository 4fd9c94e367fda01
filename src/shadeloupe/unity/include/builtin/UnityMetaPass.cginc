#ifndef UNITY_META_PASS_INCLUDED
#define UNITY_META_PASS_INCLUDED
#include "UnityCG.cginc"
#include "sl/meta.hlsl"
#endif

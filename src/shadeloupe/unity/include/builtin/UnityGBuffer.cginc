#ifndef UNITY_GBUFFER_INCLUDED
#define UNITY_GBUFFER_INCLUDED
#include "sl/gbuffer.cginc"
#endif

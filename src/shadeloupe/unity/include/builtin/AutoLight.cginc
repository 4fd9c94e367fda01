#ifndef AUTOLIGHT_INCLUDED
#define AUTOLIGHT_INCLUDED
#include "UnityShadowLibrary.cginc"
#include "sl/attenuation.cginc"
#endif

#ifndef UNITY_UI_INCLUDED
#define UNITY_UI_INCLUDED
#include "sl/ui.cginc"
#endif

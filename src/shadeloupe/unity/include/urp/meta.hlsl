#pragma once
#include "lighting.hlsl"
#include "../sl/meta.hlsl"

// A texture times TINT, with fog. FINISH may change `color` or cut it, and FADES_TO stands for the fog's colour.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color, _TintColor;
float _Cutoff;

#ifndef FADES_TO
#define FADES_TO unity_FogColor
#endif

struct Varyings { float4 pos : SV_POSITION, color : COLOR; float2 uv : TEXCOORD0; UNITY_FOG_COORDS(1) };

Varyings place(appdata_full v)
{
    Varyings o;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.color = v.color;
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 paint(Varyings i) : SV_Target
{
    float4 color = tex2D(_MainTex, i.uv) * (TINT);
#ifdef _ALPHATEST_ON
    clip(color.a - _Cutoff);
#endif
#ifdef _ALPHAMODULATE_ON
    color.rgb = lerp(1, color.rgb, color.a);
#endif
#ifdef FINISH
    FINISH;
#endif
    UNITY_APPLY_FOG_COLOR(i.fogCoord, color, FADES_TO);
    return color;
}

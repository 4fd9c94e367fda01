// A ShadowCaster pass. With CUTOUT, the main texture's alpha cuts holes in it.
#include "UnityCG.cginc"

sampler2D _MainTex;
float4 _MainTex_ST, _Color;
float _Cutoff;

struct CasterVaryings { V2F_SHADOW_CASTER; float2 uv : TEXCOORD1; };

CasterVaryings cast(appdata_base v)
{
    CasterVaryings o;
    TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
    o.uv = TRANSFORM_TEX(v.texcoord, _MainTex);
    return o;
}

float4 cut(CasterVaryings i) : SV_Target
{
#ifdef CUTOUT
    clip(tex2D(_MainTex, i.uv).a * _Color.a - _Cutoff);
#endif
    return 0;
}

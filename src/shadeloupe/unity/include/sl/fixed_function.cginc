// A pass with no program. source/fixed_function.py defines the SL_ names from its commands.

#include "UnityCG.cginc"

struct SlFixedVaryings
{
    float4 pos : SV_POSITION, primary : COLOR0;
    float3 highlight : COLOR1;
    float2 uv : TEXCOORD0;
    UNITY_FOG_COORDS(1)
};

SlFixedVaryings sl_fixed_vertex(appdata_full v)
{
    SlFixedVaryings o = (SlFixedVaryings)0;
    float4 color = v.color;
    o.pos = UnityObjectToClipPos(v.vertex);
    o.uv = v.texcoord.xy;
    o.primary = SL_UNLIT;
    if (SL_LIGHTING)
    {
        float3 position = UnityObjectToViewPos(v.vertex), normal = COMPUTE_VIEW_NORMAL;
        o.primary = float4(SL_EMISSION.rgb + SL_AMBIENT.rgb * glstate_lightmodel_ambient.rgb, SL_DIFFUSE.a);
        for (int n = 0; n < 8; n++)
        {
            float3 ray = unity_LightPosition[n].xyz - position * unity_LightPosition[n].w;
            float squared = dot(ray, ray);
            ray = normalize(ray);
            float4 reach = unity_LightAtten[n];
            float cone = saturate((max(dot(ray, unity_SpotDirection[n].xyz), 0) - reach.x) * reach.y);
            bool isLit = dot(normal, ray) > 0 && (!unity_LightPosition[n].w || squared <= reach.w);
            // Lights count half here, which is why these shaders combine with DOUBLE.
            float3 light = isLit * unity_LightColor[n].rgb * cone / (2 + 2 * squared * reach.z);
            float alignment = max(dot(normal, normalize(ray - normalize(position))), 1e-6);
            o.primary.rgb += min(light * SL_DIFFUSE.rgb * dot(normal, ray), 1);
            o.highlight += light * SL_SPECULAR.rgb * pow(alignment, 128 * SL_SHININESS.x) * SL_SEPARATE_SPECULAR;
        }
    }
    o.primary = saturate(o.primary);
    UNITY_TRANSFER_FOG(o, o.pos);
    return o;
}

float4 sl_fixed_fragment(SlFixedVaryings i) : SV_Target
{
    float2 uv = i.uv;
    float4 primary = i.primary, previous = primary;
    SL_COMBINE
    previous.rgb += saturate(i.highlight);
#ifdef SL_ALPHA_TEST
    if (!SL_ALPHA_TEST) discard;
#endif
#ifdef SL_FOG_COLOR
    UNITY_APPLY_FOG_COLOR(i.fogCoord, previous, SL_FOG_COLOR);
#else
    UNITY_APPLY_FOG(i.fogCoord, previous);
#endif
    return previous;
}

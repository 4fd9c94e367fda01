// Shows which way a surface faces: X as red, Y as green and Z as blue.
// Local normals turn with the object. World normals keep their colours when it turns.
Shader "Effects/Normals"
{
    Properties
    {
        [Toggle] _World ("World space", Float) = 1
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature_local _WORLD_ON
            #include "UnityCG.cginc"

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
            #ifdef _WORLD_ON
                o.normal = UnityObjectToWorldNormal(v.normal);
            #else
                o.normal = v.normal;
            #endif
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                // A normal runs from -1 to 1, and a colour from 0 to 1.
                return float4(normalize(i.normal) * 0.5 + 0.5, 1);
            }
            ENDCG
        }
    }
}

// Draws a glow wherever the object is hidden, then the object itself where it is not.
Shader "Effects/Xray"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 0.6, 0.2, 1)
        _Hidden ("Where hidden", Color) = (0.2, 0.9, 1, 1)
    }

    SubShader
    {
        // After the walls, whose depth it is tested against.
        Tags { "RenderType" = "Opaque" "Queue" = "Geometry+100" }

        CGINCLUDE
        #pragma vertex vert
        #include "UnityCG.cginc"
        #include "Lighting.cginc"

        float4 _Color, _Hidden;

        struct Varyings
        {
            float4 pos : SV_POSITION;
            float3 normal : TEXCOORD0;
            float3 world : TEXCOORD1;
        };

        Varyings vert(appdata_base v)
        {
            Varyings o;
            o.pos = UnityObjectToClipPos(v.vertex);
            o.normal = UnityObjectToWorldNormal(v.normal);
            o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
            return o;
        }
        ENDCG

        Pass
        {
            ZTest Greater  // only behind what has been drawn
            ZWrite Off
            Blend One One

            CGPROGRAM
            #pragma fragment glow

            float4 glow(Varyings i) : SV_Target
            {
                float facing = dot(normalize(i.normal), normalize(UnityWorldSpaceViewDir(i.world)));
                float scanlines = 0.8 + 0.2 * sin(i.world.y * 110);
                return _Hidden * (0.25 + pow(saturate(1 - facing), 1.5)) * scanlines;
            }
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma fragment solid

            float4 solid(Varyings i) : SV_Target
            {
                float3 normal = normalize(i.normal);
                float3 light = _LightColor0.rgb * saturate(dot(normal, _WorldSpaceLightPos0.xyz)) + ShadeSH9(float4(normal, 1));
                return float4(_Color.rgb * light, 1);
            }
            ENDCG
        }
    }

    // Lends its ShadowCaster pass, for shadows and the depth texture.
    Fallback "VertexLit"
}

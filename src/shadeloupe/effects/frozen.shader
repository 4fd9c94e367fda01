// Fresnel: a surface reflects more at a glancing angle. Drawn as a pale rim, it reads as ice.
Shader "Effects/Frozen"
{
    Properties
    {
        _Color ("Colour", Color) = (0.05, 0.22, 0.5, 1)
        _Rim ("Rim", Color) = (0.7, 0.95, 1, 1)
        _Power ("Rim tightness", Range(0.5, 8)) = 2.2
        _Frost ("Frost", Range(0, 1)) = 0.5
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            float4 _Color, _Rim;
            float _Power, _Frost;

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

            float4 frag(Varyings i) : SV_Target
            {
                // Crossed waves tilt the normal into facets of frost.
                float3 facets = abs(frac(i.world * 2.3 + abs(frac(i.world.yzx * 3.1 + i.world.zxy * 1.7) - 0.5)) - 0.5) - 0.25;
                float3 normal = normalize(normalize(i.normal) + facets * _Frost);
                float3 toEye = normalize(UnityWorldSpaceViewDir(i.world));
                float3 toLight = _WorldSpaceLightPos0.xyz;

                // The dot product can stray past 1, and pow of a negative number is NaN.
                float fresnel = pow(saturate(1 - dot(normal, toEye)), _Power);
                float glint = pow(saturate(dot(normal, normalize(toLight + toEye))), 150);
                float3 body = _Color.rgb * (0.6 + 0.9 * saturate(dot(normal, toLight)) * _LightColor0.rgb);
                return float4(body + _Rim.rgb * fresnel + _LightColor0.rgb * glint, 1);
            }
            ENDCG
        }
    }

    // Lends its ShadowCaster pass, for shadows and the depth texture.
    Fallback "VertexLit"
}

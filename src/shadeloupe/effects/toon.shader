// Cel shading: light is cut into lit and unlit. The outline is a swollen copy of the mesh, seen from inside.
Shader "Effects/Toon"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 0.5, 0.25, 1)
        _Shade ("Shade", Color) = (0.5, 0.42, 0.7, 1)
        _Highlight ("Highlight size", Range(0, 0.2)) = 0.025
        _Rim ("Rim size", Range(0, 1)) = 0.3
        _Ink ("Outline", Color) = (0.1, 0.06, 0.15, 1)
        _Width ("Outline width", Range(0, 0.1)) = 0.02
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
            #include "AutoLight.cginc"

            float4 _Color, _Shade;
            float _Highlight, _Rim;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 world : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                TRANSFER_SHADOW(o)
                return o;
            }

            // A step that is one pixel wide.
            float above(float level, float x) { return saturate((x - level) / max(fwidth(x), 1e-5)); }

            float4 frag(Varyings i) : SV_Target
            {
                float3 normal = normalize(i.normal);
                float3 toLight = _WorldSpaceLightPos0.xyz;
                float3 toEye = normalize(UnityWorldSpaceViewDir(i.world));

                float lit = above(0.15, dot(normal, toLight)) * SHADOW_ATTENUATION(i);
                float highlight = above(1 - _Highlight, dot(normal, normalize(toLight + toEye)));
                float rim = above(1 - _Rim, 1 - dot(normal, toEye));
                float3 color = _Color.rgb * lerp(_Shade.rgb, _LightColor0.rgb, lit);
                return float4(color + lit * (0.6 * highlight + 0.2 * rim), 1);
            }
            ENDCG
        }

        Pass
        {
            Name "Outline"
            Cull Front

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Ink;
            float _Width;

            float4 vert(appdata_base v) : SV_POSITION
            {
                float3 world = mul(unity_ObjectToWorld, v.vertex).xyz;
                return UnityWorldToClipPos(world + UnityObjectToWorldNormal(v.normal) * _Width);
            }

            float4 frag() : SV_Target { return _Ink; }
            ENDCG
        }
    }

    // Lends its ShadowCaster pass, for shadows and the depth texture.
    Fallback "VertexLit"
}

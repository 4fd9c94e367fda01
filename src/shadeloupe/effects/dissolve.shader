// Cuts away the pixels whose noise is below `_Amount`, and makes those that are next to go glow.
Shader "Effects/Dissolve"
{
    Properties
    {
        _Color ("Colour", Color) = (0.45, 0.55, 0.75, 1)
        _Amount ("Amount", Range(0, 1)) = 0.45
        _Scale ("Noise scale", Float) = 5
        _Ember ("Ember", Color) = (1, 0.35, 0.05, 1)
        _Width ("Ember width", Range(0.001, 0.3)) = 0.07
    }

    SubShader
    {
        Tags { "RenderType" = "TransparentCutout" "Queue" = "AlphaTest" }
        Cull Off

        CGINCLUDE
        #pragma target 3.0
        #include "UnityCG.cginc"
        #include "Lighting.cginc"

        float4 _Color, _Ember;
        float _Amount, _Scale, _Width;

        // Whole numbers below 2^24 are exact on every GPU, so all of them give the same noise.
        float scramble(float n)
        {
            n = frac(n / 1024) * 1024;
            return frac(n * (14 * n + 397) / 1024) * 1024;
        }

        float random(float2 cell) { return scramble(floor(scramble(scramble(cell.x) + cell.y) * 0.75) + cell.x) / 1024; }

        // Random values on a grid, smoothly joined.
        float valueNoise(float2 at)
        {
            float2 cell = floor(at), t = smoothstep(0, 1, frac(at));
            float below = lerp(random(cell), random(cell + float2(1, 0)), t.x);
            float above = lerp(random(cell + float2(0, 1)), random(cell + 1), t.x);
            return lerp(below, above, t.y);
        }

        // Negative where the surface is gone. Noise by position has no seam, as noise by UV would.
        float remaining(float3 local)
        {
            float3 at = local * _Scale + 9;
            float coarse = (valueNoise(at.xy + at.z * 0.6) + valueNoise(at.zy - at.x * 0.6 + 17)) / 2;
            return lerp(coarse, valueNoise(at.xz * 3.3 + at.y * 2.7), 0.18) - lerp(-2 * _Width, 1, _Amount);
        }
        ENDCG

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 local : TEXCOORD1;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.local = v.vertex.xyz;
                return o;
            }

            float4 frag(Varyings i, float side : VFACE) : SV_Target
            {
                float left = remaining(i.local);
                clip(left);
                float3 normal = normalize(i.normal) * sign(side);
                float3 light = _LightColor0.rgb * saturate(dot(normal, _WorldSpaceLightPos0.xyz)) + ShadeSH9(float4(normal, 1));
                float3 surface = _Color.rgb * light * (side > 0 ? 1 : 0.35) * smoothstep(0, 2 * _Width, left);
                float heat = saturate(1 - left / _Width);
                return float4(surface + _Ember.rgb * heat * 3.5 * heat, 1);
            }
            ENDCG
        }

        Pass
        {
            // The shadow gets the same holes.
            Tags { "LightMode" = "ShadowCaster" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_shadowcaster

            struct Varyings
            {
                V2F_SHADOW_CASTER;
                float3 local : TEXCOORD1;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                TRANSFER_SHADOW_CASTER_NORMALOFFSET(o)
                o.local = v.vertex.xyz;
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                clip(remaining(i.local));
                SHADOW_CASTER_FRAGMENT(i)
            }
            ENDCG
        }
    }
}

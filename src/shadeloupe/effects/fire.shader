// A flame for an upright quad. Noise scrolls upwards and eats into a teardrop; what is left is the heat.
Shader "Effects/Fire"
{
    Properties
    {
        _Outer ("Outer", Color) = (1, 0.16, 0.02, 1)
        _Middle ("Middle", Color) = (1, 0.6, 0.06, 1)
        _Core ("Core", Color) = (1, 0.97, 0.75, 1)
        _Turbulence ("Turbulence", Range(0, 2)) = 1
        _Speed ("Speed", Float) = 1
        _Seed ("Seed", Float) = 0
    }

    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }

        Pass
        {
            Blend One One
            ZWrite Off
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #include "UnityCG.cginc"

            float4 _Outer, _Middle, _Core;
            float _Turbulence, _Speed, _Seed;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                return o;
            }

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

            // Layers of noise, each finer, fainter and faster than the last. From about -0.5 to 0.5.
            float turbulence(float2 at)
            {
                float sum = 0, weight = 0.55;
                for (int n = 0; n < 4; n++)
                {
                    sum += (valueNoise(at - float2(_Seed * 7, _Time.y * _Speed * (2.5 + n * 2))) - 0.5) * weight;
                    at = at * 2.1 + 5;
                    weight *= 0.55;
                }
                return sum;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float up = i.uv.y, across = i.uv.x * 2 - 1;
                across += turbulence(i.uv * float2(2, 2.5) + 20) * up * 0.9 * _Turbulence;  // the tip sways most

                float teardrop = 1 - length(float2(across * (1.35 + up), (up - 0.17) / (up < 0.17 ? 0.17 : 0.85)));
                float tongues = turbulence(float2(across * 4.5, up * 3.5)) * (0.25 + 1.9 * up) * _Turbulence;
                float heat = (teardrop * 1.1 + tongues) * smoothstep(1, 0.8, up);

                float3 color = lerp(_Outer.rgb, _Middle.rgb, smoothstep(0.15, 0.55, heat));
                color = lerp(color, _Core.rgb, smoothstep(0.55, 1, heat));
                float halo = pow(saturate(1 - length((i.uv - float2(0.5, 0.33)) * float2(2, up < 0.33 ? 3 : 1.5))), 2) * 0.35;
                return float4(color * smoothstep(0, 0.22, heat) + _Outer.rgb * halo, 1);
            }
            ENDCG
        }
    }
}

// Patterns from a coordinate. Each wave turns a rising number into one that goes from 0 to 1 over and over.
Shader "Effects/Waves"
{
    Properties
    {
        [KeywordEnum(Sawtooth, Triangle, Cosine)] _Wave ("Wave", Float) = 2
        [KeywordEnum(Stripes, Checks, Rings)] _Pattern ("Pattern", Float) = 0
        _Low ("Trough", Color) = (0.1, 0.08, 0.3, 1)
        _High ("Crest", Color) = (0.3, 1, 0.85, 1)
        _Count ("Repeats", Float) = 5
        _Wiggle ("Wiggle", Range(0, 0.2)) = 0.03
        _Speed ("Waves a second", Float) = 0.5
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma shader_feature_local _WAVE_SAWTOOTH _WAVE_TRIANGLE _WAVE_COSINE
            #pragma shader_feature_local _PATTERN_STRIPES _PATTERN_CHECKS _PATTERN_RINGS
            #include "UnityCG.cginc"

            float4 _Low, _High;
            float _Count, _Wiggle, _Speed;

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

            float wave(float x)
            {
                x = x * _Count - frac(_Time.y * _Speed);
            #if defined(_WAVE_SAWTOOTH)
                return frac(x);
            #elif defined(_WAVE_TRIANGLE)
                return abs(frac(x) * 2 - 1);
            #else
                return cos(x * UNITY_TWO_PI) * 0.5 + 0.5;
            #endif
            }

            float4 frag(Varyings i) : SV_Target
            {
                // Bending the coordinate bends whatever is made from it.
                float2 at = i.uv + sin(i.uv.yx * UNITY_TWO_PI * 3) * _Wiggle;
            #if defined(_PATTERN_CHECKS)
                float t = wave(at.x) * wave(at.y);
            #elif defined(_PATTERN_RINGS)
                float t = wave(length(at * 2 - 1));
            #else
                float t = wave(at.y);
            #endif
                return lerp(_Low, _High, t);
            }
            ENDCG
        }
    }
}

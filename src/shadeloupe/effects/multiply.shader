// Multiplies what is behind by a colour, as stained glass or a painted shadow does. White changes nothing.
Shader "Effects/Multiply"
{
    Properties
    {
        _Color ("Tint", Color) = (1, 0.45, 0.2, 1)
        _Softness ("Soft edge", Range(0.01, 1)) = 0.05
    }

    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }

        Pass
        {
            Blend DstColor Zero  // this colour, times what is there
            ZWrite Off
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Color;
            float _Softness;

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

            float4 frag(Varyings i) : SV_Target
            {
                float inside = 1 - smoothstep(1 - _Softness, 1, length(i.uv * 2 - 1));
                return lerp(1, _Color, inside);
            }
            ENDCG
        }
    }
}

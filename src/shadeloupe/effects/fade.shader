// Ordinary transparency. Alpha alone does nothing: it takes a Blend command, and the Transparent queue.
Shader "Effects/Fade"
{
    Properties
    {
        _Color ("Colour", Color) = (0.1, 0.6, 1, 1)
        _Falloff ("Falloff", Range(0.2, 4)) = 1
    }

    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha  // a lerp from what is there to this colour
            ZWrite Off
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Color;
            float _Falloff;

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
                return float4(_Color.rgb, _Color.a * pow(saturate(1 - i.uv.y), _Falloff));
            }
            ENDCG
        }
    }
}

// Covers the screen wherever the quad and the camera are, by giving clip space positions directly.
// In a game, make the mesh's bounds large, or it is culled when the quad itself is out of view.
Shader "Effects/Fullscreen"
{
    Properties
    {
        _Color ("Colour", Color) = (0.55, 0, 0.1, 0.95)
        _Clear ("Clear radius", Range(0, 1)) = 0.35
    }

    SubShader
    {
        Tags { "RenderType" = "Overlay" "Queue" = "Overlay" "PreviewType" = "Plane" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZTest Always
            ZWrite Off
            Cull Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Color;
            float _Clear;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.uv = v.texcoord.xy;
                // The screen runs from -1 to 1. Into a texture, most platforms draw upside down.
                o.pos = float4((o.uv * 2 - 1) * float2(1, _ProjectionParams.x), 0.5, 1);
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                return float4(_Color.rgb, _Color.a * smoothstep(_Clear, 1.3, length(i.uv * 2 - 1)));
            }
            ENDCG
        }
    }
}

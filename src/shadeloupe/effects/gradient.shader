// A gradient along U. `lerp` goes from a fraction to a value; its inverse goes from a value to a fraction.
Shader "Effects/Gradient"
{
    Properties
    {
        _From ("From", Color) = (1, 0.25, 0.45, 1)
        _To ("To", Color) = (0.2, 0.75, 1, 1)
        _Start ("Start", Range(0, 1)) = 0.1
        _End ("End", Range(0, 1)) = 0.9
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _From, _To;
            float _Start, _End;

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
                // Without saturate, the colours would run on past both ends.
                float t = saturate((i.uv.x - _Start) / (_End - _Start));
                return lerp(_From, _To, t);
            }
            ENDCG
        }
    }
}

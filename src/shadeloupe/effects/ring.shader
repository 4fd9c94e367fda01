// A power-up aura, for a cylinder. It adds its light to what is behind it.
Shader "Effects/Ring"
{
    Properties
    {
        _Bottom ("Bottom", Color) = (1, 0.3, 0.6, 1)
        _Top ("Top", Color) = (0.2, 0.5, 1, 1)
        _Rings ("Rings", Float) = 5
        _Wiggle ("Wiggle", Range(0, 0.05)) = 0.012
        _Speed ("Rings a second", Float) = 0.5
    }

    SubShader
    {
        // In the Geometry queue the sky would be drawn afterwards, and paint over it.
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }

        Pass
        {
            Blend One One  // this colour, plus what is there
            ZWrite Off     // it hides nothing
            Cull Off       // the far side shows too

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Bottom, _Top;
            float _Rings, _Wiggle, _Speed;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                float upwards : TEXCOORD1;
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = v.texcoord.xy;
                o.upwards = v.normal.y;
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float height = i.uv.y + cos(i.uv.x * UNITY_TWO_PI * 4) * _Wiggle;
                float rings = cos((height * _Rings - frac(_Time.y * _Speed)) * UNITY_TWO_PI) * 0.5 + 0.5;
                float isSide = abs(i.upwards) < 0.999;  // the caps face straight up and down
                return lerp(_Bottom, _Top, i.uv.y) * rings * rings * (1 - i.uv.y) * isSide;
            }
            ENDCG
        }
    }
}

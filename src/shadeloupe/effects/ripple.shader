// Moves each vertex up and down. A mesh can bend only at its vertices, so use a dense plane.
Shader "Effects/Ripple"
{
    Properties
    {
        _Low ("Trough", Color) = (0.05, 0.15, 0.5, 1)
        _High ("Crest", Color) = (0.6, 0.95, 1, 1)
        _Height ("Height", Range(0, 2)) = 0.6
        _Rings ("Rings", Float) = 5
        _Speed ("Rings a second", Float) = 0.5
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            float4 _Low, _High;
            float _Height, _Rings, _Speed;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
            };

            // From -1 to 1, dying away towards the edge.
            float ripple(float2 uv)
            {
                float radius = length(uv * 2 - 1);
                return cos((radius * _Rings - frac(_Time.y * _Speed)) * UNITY_TWO_PI) * saturate(1 - radius);
            }

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.uv = v.texcoord.xy;
                o.pos = UnityObjectToClipPos(v.vertex.xyz + v.normal * ripple(o.uv) * _Height);
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                return lerp(_Low, _High, smoothstep(-0.6, 1, ripple(i.uv)));
            }
            ENDCG
        }
    }
}

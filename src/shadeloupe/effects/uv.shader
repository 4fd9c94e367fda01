// Shows a mesh's UVs: U as red and V as green. Black is (0, 0), and yellow is (1, 1).
Shader "Effects/Uv"
{
    Properties
    {
        _Scale ("Scale", Float) = 1
        _Offset ("Offset", Float) = 0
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

            float _Scale, _Offset;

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
                return float4(i.uv * _Scale + _Offset, 0, 1);
            }
            ENDCG
        }
    }
}

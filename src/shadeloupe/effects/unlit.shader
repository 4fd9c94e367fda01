// The shader to start from. The vertex function runs once for each vertex and says where it lands;
// the fragment function runs once for each pixel and says what colour it has.
Shader "Effects/Unlit"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 0.55, 0.2, 1)
        _Scroll ("Scroll (UV a second)", Vector) = (0, 0, 0, 0)
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fog
            #include "UnityCG.cginc"

            // A property reaches the code through a variable of the same name.
            sampler2D _MainTex;
            float4 _MainTex_ST;  // the texture's tiling and offset
            float4 _Color, _Scroll;

            // What is read from the mesh.
            struct Vertex
            {
                float4 vertex : POSITION;
                float2 uv : TEXCOORD0;
            };

            // What is handed to the fragment function, blended across each triangle.
            struct Varyings
            {
                float4 pos : SV_POSITION;
                float2 uv : TEXCOORD0;
                UNITY_FOG_COORDS(1)
            };

            Varyings vert(Vertex v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.uv = TRANSFORM_TEX(v.uv, _MainTex) + frac(_Scroll.xy * _Time.y);
                UNITY_TRANSFER_FOG(o, o.pos);
                return o;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float4 color = tex2D(_MainTex, i.uv) * _Color;
                UNITY_APPLY_FOG(i.fogCoord, color);
                return color;
            }
            ENDCG
        }
    }
}

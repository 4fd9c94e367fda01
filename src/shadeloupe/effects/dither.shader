// Shades with two colours alone. Each pixel compares its light with a threshold from a repeating pattern.
Shader "Effects/Dither"
{
    Properties
    {
        _Dark ("Dark", Color) = (0.13, 0.1, 0.22, 1)
        _Light ("Light", Color) = (0.95, 0.9, 0.72, 1)
        _Brightness ("Brightness", Range(0, 2)) = 1
        [IntRange] _PixelSize ("Pixel size", Range(1, 8)) = 2
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma multi_compile_fwdbase
            #include "UnityCG.cginc"
            #include "Lighting.cginc"
            #include "AutoLight.cginc"

            float4 _Dark, _Light;
            float _Brightness, _PixelSize;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 normal : TEXCOORD0;
                float3 world : TEXCOORD1;
                SHADOW_COORDS(2)
            };

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.pos = UnityObjectToClipPos(v.vertex);
                o.normal = UnityObjectToWorldNormal(v.normal);
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                TRANSFER_SHADOW(o)
                return o;
            }

            // Bayer's pattern: 0, 2, 3, 1 in a square, with the same again inside each cell.
            float bayer2(float2 cell) { return fmod(2 * fmod(cell.x, 2) + 3 * fmod(cell.y, 2), 4) / 4; }
            float bayer8(float2 cell) { return bayer2(cell) + bayer2(floor(cell / 2)) / 4 + bayer2(floor(cell / 4)) / 16; }

            float4 frag(Varyings i) : SV_Target
            {
                float light = saturate(dot(normalize(i.normal), _WorldSpaceLightPos0.xyz)) * SHADOW_ATTENUATION(i);
                // In a fragment function, the position is in pixels.
                float threshold = bayer8(floor(i.pos.xy / _PixelSize));
                return (0.04 + light) * _Brightness > threshold + 1.0 / 128 ? _Light : _Dark;
            }
            ENDCG
        }
    }

    // Lends its ShadowCaster pass, for shadows and the depth texture.
    Fallback "VertexLit"
}

// A signed distance is negative inside a shape and positive outside. `min` joins two shapes,
// subtracting a number rounds one, and `abs` turns an edge into a line.
Shader "Effects/Sdf"
{
    Properties
    {
        _Inside ("Inside", Color) = (1, 0.55, 0.2, 1)
        _Outside ("Outside", Color) = (0.15, 0.3, 0.6, 1)
        _Melt ("Melt", Range(0.001, 0.5)) = 0.2
        _Aspect ("Width over height", Float) = 1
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

            float4 _Inside, _Outside;
            float _Melt, _Aspect;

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

            float circle(float2 at, float radius) { return length(at) - radius; }

            float box(float2 at, float2 halfSize)
            {
                float2 beyond = abs(at) - halfSize;
                return length(max(beyond, 0)) + min(max(beyond.x, beyond.y), 0);
            }

            // Like min, but the shapes swell where they come near each other.
            float melt(float a, float b)
            {
                float nearness = saturate(1 - abs(a - b) / _Melt);
                return min(a, b) - nearness * nearness * _Melt / 4;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float2 at = (i.uv * 2 - 1) * float2(_Aspect, 1);
                float2 orbit = float2(cos(_Time.y * UNITY_PI + 0.6), sin(_Time.y * UNITY_PI + 0.6)) * float2(0.65, 0.5);
                float d = melt(box(at, float2(0.35, 0.2)) - 0.08, circle(at - orbit, 0.28));

                // fwidth is how much d changes from one pixel to the next, so this line is smooth at any size.
                float edge = saturate(2 - abs(d) / fwidth(d));
                float contours = (0.85 + 0.15 * cos(d * 70)) * (1 - 0.5 * saturate(d));
                float3 color = lerp(_Inside.rgb, _Outside.rgb, step(0, d)) * contours;
                return float4(lerp(color, 1, edge), 1);
            }
            ENDCG
        }
    }
}

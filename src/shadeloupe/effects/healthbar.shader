// A health bar for a quad that is `_Aspect` times as wide as it is tall.
Shader "Effects/Healthbar"
{
    Properties
    {
        _Health ("Health", Range(0, 1)) = 0.7
        _Ramp ("Ramp (times the colours)", 2D) = "white" {}
        _Empty ("Colour when empty", Color) = (1, 0.12, 0.1, 1)
        _Half ("Colour at half", Color) = (1, 0.8, 0.15, 1)
        _Full ("Colour when full", Color) = (0.2, 0.9, 0.35, 1)
        _Frame ("Frame", Color) = (0.92, 0.94, 1, 1)
        _Border ("Frame width", Range(0, 0.3)) = 0.08
        _Danger ("Flashes below", Range(0, 1)) = 0.25
        _Aspect ("Width over height", Float) = 8
    }

    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" "PreviewType" = "Plane" }

        Pass
        {
            Blend SrcAlpha OneMinusSrcAlpha
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #include "UnityCG.cginc"

            sampler2D _Ramp;
            float4 _Empty, _Half, _Full, _Frame;
            float _Health, _Border, _Danger, _Aspect;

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

            // 1 where a distance is negative, fading over one pixel.
            float inside(float d) { return saturate(0.5 - d / max(fwidth(d), 1e-6)); }

            float4 frag(Varyings i) : SV_Target
            {
                // The distance to a line down the middle, less the radius, is a bar with round ends.
                float2 at = float2(i.uv.x * _Aspect, i.uv.y);
                float bar = distance(at, float2(clamp(at.x, 0.5, _Aspect - 0.5), 0.5)) - 0.47;

                float3 fill = lerp(lerp(_Empty.rgb, _Half.rgb, saturate(_Health * 2)), _Full.rgb, saturate(_Health * 2 - 1));
                // The ramp is read at the health, short of its ends, where it would wrap round.
                fill *= tex2D(_Ramp, float2(clamp(_Health, 0.01, 0.99), i.uv.y)).rgb * (0.7 + 0.4 * i.uv.y);
                if (_Health < _Danger)
                    fill *= 1 + 0.4 * cos(_Time.y * UNITY_TWO_PI * 2);

                float3 color = lerp(0.1, fill, inside(i.uv.x - _Health));
                return float4(lerp(_Frame.rgb, color, inside(bar + _Border)), inside(bar));
            }
            ENDCG
        }
    }
}

// An image effect in four steps, each a Graphics.Blit with one pass: keep what is bright,
// blur it across, blur it down, and add it to the picture as _Bloom. The camera should be HDR.
Shader "Effects/Bloom"
{
    Properties
    {
        _MainTex ("Picture", 2D) = "black" {}
        _Bloom ("Blurred light", 2D) = "black" {}
        _Threshold ("Threshold", Float) = 1
        _Spread ("Spread", Range(0.5, 3)) = 1.5
        _Strength ("Strength", Float) = 1.3
    }

    SubShader
    {
        ZTest Always
        ZWrite Off
        Cull Off

        CGINCLUDE
        #pragma vertex vert_img
        #include "UnityCG.cginc"

        sampler2D _MainTex, _Bloom;
        float4 _MainTex_TexelSize;
        float _Threshold, _Spread, _Strength;

        float4 bright(v2f_img i) : SV_Target
        {
            float3 color = tex2D(_MainTex, i.uv).rgb;
            float peak = max(color.r, max(color.g, color.b));
            return float4(color * max(peak - _Threshold, 0) / max(peak, 1e-4), 1);
        }

        // A blur across and then a blur down equal one in two dimensions, for far fewer samples.
        float4 blur(float2 uv, float2 heading)
        {
            float4 sum = 0;
            for (int n = -12; n <= 12; n++)
                sum += float4(tex2D(_MainTex, uv + heading * n * _Spread).rgb, 1) * exp(-n * n / 40.0);
            return sum / sum.a;
        }

        // A step is the same share of the picture's height, whatever size the texture is.
        float4 across(v2f_img i) : SV_Target { return blur(i.uv, float2(abs(_MainTex_TexelSize.x / _MainTex_TexelSize.y), 0) / 160); }
        float4 down(v2f_img i) : SV_Target { return blur(i.uv, float2(0, 1) / 160); }

        float4 add(v2f_img i) : SV_Target
        {
            float4 picture = tex2D(_MainTex, i.uv);
            return float4(picture.rgb + tex2D(_Bloom, i.uv).rgb * _Strength * 0.5, picture.a);
        }
        ENDCG

        Pass
        {
            Name "Bright"

            CGPROGRAM
            #pragma fragment bright
            ENDCG
        }

        Pass
        {
            Name "Across"

            CGPROGRAM
            #pragma fragment across
            ENDCG
        }

        Pass
        {
            Name "Down"

            CGPROGRAM
            #pragma fragment down
            ENDCG
        }

        Pass
        {
            Name "Add"

            CGPROGRAM
            #pragma fragment add
            ENDCG
        }
    }
}

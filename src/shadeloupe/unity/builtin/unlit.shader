// The unlit and particle shaders.

Shader "Unlit/Color"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 0
            #define FINISH color = float4(_Color.rgb, 1)
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Unlit/Texture"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 1
            #define FINISH color.a = 1
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Unlit/Transparent"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Blend SrcAlpha OneMinusSrcAlpha ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 1
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Unlit/Transparent Cutout"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 1
            #define FINISH clip(color.a - _Cutoff)
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Particles/Additive"
{
    Properties
    {
        _TintColor ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha One ColorMask RGB Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 2 * _TintColor * i.color
            #define FINISH color.a = saturate(color.a)
            #define FADES_TO (float4)0
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Particles/Additive (Soft)"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend One OneMinusSrcColor ColorMask RGB Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT i.color
            #define FINISH color.rgb *= color.a
            #define FADES_TO (float4)0
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Particles/Alpha Blended"
{
    Properties
    {
        _TintColor ("Tint", Color) = (0.5, 0.5, 0.5, 0.5)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha ColorMask RGB Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT 2 * _TintColor * i.color
            #define FINISH color.a = saturate(color.a)
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Particles/Alpha Blended Premultiply"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend One OneMinusSrcAlpha ColorMask RGB Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT i.color * i.color.a
            #define FADES_TO color
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Particles/Multiply"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend Zero SrcColor ColorMask RGB Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT i.color
            #define FINISH color = lerp(1, color, color.a)
            #define FADES_TO (float4)1
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Mobile/Particles/Additive"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha One Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT i.color
            #define FADES_TO (float4)0
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Mobile/Particles/Alpha Blended"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" }
        Blend SrcAlpha OneMinusSrcAlpha Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #define TINT i.color
            #include "unlit.cginc"
            ENDCG
        }
    }
}

Shader "Particles/Standard Unlit"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
        _SrcBlend ("", Float) = 1
        _DstBlend ("", Float) = 0
        _ZWrite ("", Float) = 1
        _Cull ("", Float) = 2
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" "PreviewType" = "Plane" }
        Blend [_SrcBlend] [_DstBlend] ZWrite [_ZWrite] Cull [_Cull] ColorMask RGB
        Pass
        {
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile_fog
            #pragma shader_feature _ _ALPHATEST_ON _ALPHAMODULATE_ON
            #define TINT _Color * i.color
            #include "unlit.cginc"
            ENDCG
        }
    }
}

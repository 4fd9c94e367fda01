// The legacy and mobile shaders, which most fallbacks name.

Shader "Legacy Shaders/VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (1, 1, 1, 1)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Lighting On SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Emission [_Emission] Specular [_SpecColor] Shininess [_Shininess] }
            SetTexture [_MainTex] { Combine texture * primary DOUBLE, texture * primary }
        }
        Pass
        {
            Name "ShadowCaster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex cast
            #pragma fragment cut
            #pragma multi_compile_shadowcaster
            #include "caster.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Transparent/VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (1, 1, 1, 1)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            Blend SrcAlpha OneMinusSrcAlpha ZWrite Off ColorMask RGB
            Lighting On SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Emission [_Emission] Specular [_SpecColor] Shininess [_Shininess] }
            SetTexture [_MainTex] { Combine texture * primary DOUBLE, texture * primary }
        }
    }
}

Shader "Legacy Shaders/Transparent/Cutout/VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (1, 1, 1, 1)
        _Emission ("Emission", Color) = (0, 0, 0, 0)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.7
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        Pass
        {
            Tags { "LightMode" = "Vertex" }
            AlphaTest Greater [_Cutoff]
            Lighting On SeparateSpecular On
            Material { Diffuse [_Color] Ambient [_Color] Emission [_Emission] Specular [_SpecColor] Shininess [_Shininess] }
            SetTexture [_MainTex] { Combine texture * primary DOUBLE, texture * primary }
        }
        Pass
        {
            Name "Caster"
            Tags { "LightMode" = "ShadowCaster" }
            CGPROGRAM
            #pragma vertex cast
            #pragma fragment cut
            #pragma multi_compile_shadowcaster
            #define CUTOUT
            #include "caster.cginc"
            ENDCG
        }
    }
}

Shader "Legacy Shaders/Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Bumped Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Bumped Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf BlinnPhong
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Transparent/Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        CGPROGRAM
        #pragma surface surf Lambert alpha:fade
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/VertexLit"
}

Shader "Legacy Shaders/Transparent/Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        CGPROGRAM
        #pragma surface surf BlinnPhong alpha:fade
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/VertexLit"
}

Shader "Legacy Shaders/Transparent/Bumped Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        CGPROGRAM
        #pragma surface surf Lambert alpha:fade
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/VertexLit"
}

Shader "Legacy Shaders/Transparent/Bumped Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" }
        CGPROGRAM
        #pragma surface surf BlinnPhong alpha:fade
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/VertexLit"
}

Shader "Legacy Shaders/Transparent/Cutout/Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        CGPROGRAM
        #pragma surface surf Lambert alphatest:_Cutoff
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/Cutout/VertexLit"
}

Shader "Legacy Shaders/Transparent/Cutout/Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        CGPROGRAM
        #pragma surface surf BlinnPhong alphatest:_Cutoff
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/Cutout/VertexLit"
}

Shader "Legacy Shaders/Transparent/Cutout/Bumped Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        CGPROGRAM
        #pragma surface surf Lambert alphatest:_Cutoff
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/Cutout/VertexLit"
}

Shader "Legacy Shaders/Transparent/Cutout/Bumped Specular"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _SpecColor ("Highlight", Color) = (0.5, 0.5, 0.5, 1)
        _Shininess ("Shininess", Range(0.01, 1)) = 0.078125
        _BumpMap ("Normal map", 2D) = "bump" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
    }
    SubShader
    {
        Tags { "Queue" = "AlphaTest" "RenderType" = "TransparentCutout" }
        CGPROGRAM
        #pragma surface surf BlinnPhong alphatest:_Cutoff
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "Transparent/Cutout/VertexLit"
}

Shader "Legacy Shaders/Self-Illumin/Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Illum ("Glow, in alpha", 2D) = "white" {}
        _Emission ("Glow", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert
        #define GLOWING
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Reflective/Diffuse"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _ReflectColor ("Reflection", Color) = (1, 1, 1, 0.5)
        _Cube ("Surroundings", Cube) = "" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert
        #define REFLECTING
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Legacy Shaders/Reflective/VertexLit"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _ReflectColor ("Reflection", Color) = (1, 1, 1, 0.5)
        _Cube ("Surroundings", Cube) = "" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define REFLECTING
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Mobile/Diffuse"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define UNTINTED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Mobile/Bumped Diffuse"
{
    Properties
    {
        _MainTex ("Texture", 2D) = "white" {}
        _BumpMap ("Normal map", 2D) = "bump" {}
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        CGPROGRAM
        #pragma surface surf Lambert noforwardadd
        #define UNTINTED
        #define BUMPED
        #include "legacy.cginc"
        ENDCG
    }
    Fallback "VertexLit"
}

Shader "Mobile/VertexLit"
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
            Tags { "LightMode" = "Vertex" }
            Lighting On
            Material { Diffuse (1, 1, 1, 1) Ambient (1, 1, 1, 1) }
            SetTexture [_MainTex] { Combine texture * primary DOUBLE, texture * primary }
        }
    }
    Fallback "VertexLit"
}

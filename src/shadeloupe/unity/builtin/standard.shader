// The Standard shader, in its two workflows.

Shader "Standard"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _GlossMapScale ("Smoothness of a map", Range(0, 1)) = 1
        [Gamma] _Metallic ("Metallic", Range(0, 1)) = 0
        _MetallicGlossMap ("Metallic and smoothness", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        _ParallaxMap ("Height", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
        _OcclusionMap ("Occlusion", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionMap ("Emission", 2D) = "white" {}
        _EmissionColor ("Emission colour", Color) = (0, 0, 0, 1)
        _DetailMask ("Detail mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail", 2D) = "grey" {}
        [Normal] _DetailNormalMap ("Detail normals", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail normal scale", Float) = 1
        _UVSec ("UV set of the detail", Float) = 0
        _Mode ("", Float) = 0
        _SrcBlend ("", Float) = 1
        _DstBlend ("", Float) = 0
        _ZWrite ("", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Blend [_SrcBlend] [_DstBlend] ZWrite [_ZWrite]
        CGPROGRAM
        #pragma surface surf Standard vertex:place fullforwardshadows addshadow keepalpha sl_blend_lights
        #pragma shader_feature _METALLICGLOSSMAP
        #include_with_pragmas "standard.cginc"
        ENDCG
    }
}

Shader "Standard (Specular setup)"
{
    Properties
    {
        _Color ("Colour", Color) = (1, 1, 1, 1)
        _MainTex ("Texture", 2D) = "white" {}
        _Cutoff ("Cutoff", Range(0, 1)) = 0.5
        _Glossiness ("Smoothness", Range(0, 1)) = 0.5
        _GlossMapScale ("Smoothness of a map", Range(0, 1)) = 1
        _SpecColor ("Specular", Color) = (0.2, 0.2, 0.2, 1)
        _SpecGlossMap ("Specular and smoothness", 2D) = "white" {}
        [Normal] _BumpMap ("Normal map", 2D) = "bump" {}
        _BumpScale ("Normal scale", Float) = 1
        _ParallaxMap ("Height", 2D) = "black" {}
        _Parallax ("Height scale", Range(0.005, 0.08)) = 0.02
        _OcclusionMap ("Occlusion", 2D) = "white" {}
        _OcclusionStrength ("Occlusion strength", Range(0, 1)) = 1
        _EmissionMap ("Emission", 2D) = "white" {}
        _EmissionColor ("Emission colour", Color) = (0, 0, 0, 1)
        _DetailMask ("Detail mask", 2D) = "white" {}
        _DetailAlbedoMap ("Detail", 2D) = "grey" {}
        [Normal] _DetailNormalMap ("Detail normals", 2D) = "bump" {}
        _DetailNormalMapScale ("Detail normal scale", Float) = 1
        _UVSec ("UV set of the detail", Float) = 0
        _Mode ("", Float) = 0
        _SrcBlend ("", Float) = 1
        _DstBlend ("", Float) = 0
        _ZWrite ("", Float) = 1
    }
    SubShader
    {
        Tags { "RenderType" = "Opaque" }
        Blend [_SrcBlend] [_DstBlend] ZWrite [_ZWrite]
        CGPROGRAM
        #pragma surface surf StandardSpecular vertex:place fullforwardshadows addshadow keepalpha sl_blend_lights
        #pragma shader_feature _SPECGLOSSMAP
        #define SPECULAR_SETUP
        #include_with_pragmas "standard.cginc"
        ENDCG
    }
}

// The default shaders of sprites and of a Canvas.

Shader "Sprites/Default"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        [Toggle] PixelSnap ("Snap to pixels", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" "CanUseSpriteAtlas" = "True" }
        Blend One OneMinusSrcAlpha Cull Off ZWrite Off
        Pass
        {
            CGPROGRAM
            #pragma vertex SpriteVert
            #pragma fragment SpriteFrag
            #pragma multi_compile _ PIXELSNAP_ON
            #include "UnitySprites.cginc"
            ENDCG
        }
    }
}

Shader "UI/Default"
{
    Properties
    {
        [PerRendererData] _MainTex ("Sprite", 2D) = "white" {}
        _Color ("Tint", Color) = (1, 1, 1, 1)
        _Stencil ("", Float) = 0
        _StencilComp ("", Float) = 8
        _StencilOp ("", Float) = 0
        _StencilReadMask ("", Float) = 255
        _StencilWriteMask ("", Float) = 255
        _ColorMask ("", Float) = 15
        [Toggle(UNITY_UI_ALPHACLIP)] _UseUIAlphaClip ("Cut clear pixels", Float) = 0
    }
    SubShader
    {
        Tags { "Queue" = "Transparent" "RenderType" = "Transparent" "PreviewType" = "Plane" "CanUseSpriteAtlas" = "True" }
        Blend One OneMinusSrcAlpha Cull Off ZWrite Off ZTest [unity_GUIZTestMode] ColorMask [_ColorMask]
        Stencil { Ref [_Stencil] Comp [_StencilComp] Pass [_StencilOp] ReadMask [_StencilReadMask] WriteMask [_StencilWriteMask] }
        Pass
        {
            Name "Default"
            CGPROGRAM
            #pragma vertex place
            #pragma fragment paint
            #pragma multi_compile _ UNITY_UI_CLIP_RECT
            #pragma multi_compile _ UNITY_UI_ALPHACLIP
            #include "UnityCG.cginc"
            #include "UnityUI.cginc"
            sampler2D _MainTex;
            float4 _MainTex_ST, _Color, _TextureSampleAdd, _ClipRect;
            struct Varyings { float4 pos : SV_POSITION, tint : COLOR; float2 uv : TEXCOORD0, onCanvas : TEXCOORD1; };

            Varyings place(appdata_full v)
            {
                Varyings o = { UnityObjectToClipPos(v.vertex), v.color * _Color, TRANSFORM_TEX(v.texcoord, _MainTex), v.vertex.xy };
                return o;
            }

            float4 paint(Varyings i) : SV_Target
            {
                float4 color = i.tint * (tex2D(_MainTex, i.uv) + _TextureSampleAdd);
            #ifdef UNITY_UI_CLIP_RECT
                color.a *= UnityGet2DClipping(i.onCanvas, _ClipRect);
            #endif
            #ifdef UNITY_UI_ALPHACLIP
                clip(color.a - 0.001);
            #endif
                return float4(color.rgb, 1) * color.a;
            }
            ENDCG
        }
    }
}

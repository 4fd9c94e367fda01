// The classic lighting models. The first pass draws the sun and the ambient light;
// the second is drawn once more for each further light, and added.
Shader "Effects/Lighting"
{
    Properties
    {
        [KeywordEnum(Lambert, Phong, Blinn)] _Model ("Model", Float) = 2
        _Color ("Colour", Color) = (0.75, 0.75, 0.8, 1)
        _Gloss ("Gloss", Range(0, 1)) = 0.6
    }

    SubShader
    {
        Tags { "RenderType" = "Opaque" }

        CGINCLUDE
        #pragma vertex vert
        #pragma fragment frag
        #pragma shader_feature_local _MODEL_LAMBERT _MODEL_PHONG _MODEL_BLINN
        #include "UnityCG.cginc"
        #include "Lighting.cginc"
        #include "AutoLight.cginc"

        float4 _Color;
        float _Gloss;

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

        float4 frag(Varyings i) : SV_Target
        {
            // Blending normals across a triangle shortens them.
            float3 normal = normalize(i.normal);
            float3 toLight = normalize(UnityWorldSpaceLightDir(i.world));
            float3 toEye = normalize(UnityWorldSpaceViewDir(i.world));

            // Lambert: a surface gets less light the more it is turned away.
            float diffuse = saturate(dot(normal, toLight));

        #if defined(_MODEL_PHONG)
            float aim = dot(reflect(-toLight, normal), toEye);    // does the light bounce into the eye?
        #elif defined(_MODEL_BLINN)
            float aim = dot(normal, normalize(toLight + toEye));  // does the surface face halfway between them?
        #else
            float aim = 0;
        #endif
            float highlight = pow(saturate(aim), exp2(_Gloss * 8) + 1) * _Gloss * saturate(diffuse * 8);

            UNITY_LIGHT_ATTENUATION(reaching, i, i.world)  // falloff and shadow
            float3 color = (_Color.rgb * diffuse + highlight) * _LightColor0.rgb * reaching;
        #ifdef UNITY_PASS_FORWARDBASE
            color += _Color.rgb * ShadeSH9(float4(normal, 1));
        #endif
            return float4(color, 1);
        }
        ENDCG

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }

            CGPROGRAM
            #pragma multi_compile_fwdbase
            ENDCG
        }

        Pass
        {
            Tags { "LightMode" = "ForwardAdd" }
            Blend One One
            ZWrite Off

            CGPROGRAM
            #pragma multi_compile_fwdadd_fullshadows
            ENDCG
        }
    }

    // Lends its ShadowCaster pass, for shadows and the depth texture.
    Fallback "VertexLit"
}

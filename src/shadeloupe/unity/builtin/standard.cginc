// The Standard shader's maps. A material's keywords say which of them it has.
#pragma target 3.0
#pragma shader_feature _ _ALPHATEST_ON _ALPHABLEND_ON _ALPHAPREMULTIPLY_ON
#pragma shader_feature _NORMALMAP
#pragma shader_feature _PARALLAXMAP
#pragma shader_feature _EMISSION
#pragma shader_feature _DETAIL_MULX2
#pragma shader_feature _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
#pragma shader_feature _SPECULARHIGHLIGHTS_OFF
#pragma shader_feature _GLOSSYREFLECTIONS_OFF

sampler2D _MainTex, _MetallicGlossMap, _SpecGlossMap, _BumpMap, _ParallaxMap, _OcclusionMap, _EmissionMap;
sampler2D _DetailMask, _DetailAlbedoMap, _DetailNormalMap;
float4 _Color, _EmissionColor, _MainTex_ST, _DetailAlbedoMap_ST;
float _Cutoff, _Glossiness, _GlossMapScale, _Metallic, _BumpScale, _Parallax, _OcclusionStrength, _DetailNormalMapScale, _UVSec;

struct Input { float4 at; float3 towardsEye; };

void place(inout appdata_full v, out Input given)
{
    float2 second = _UVSec ? v.texcoord1.xy : v.texcoord.xy;
    given.at = float4(TRANSFORM_TEX(v.texcoord, _MainTex), TRANSFORM_TEX(second, _DetailAlbedoMap));
    TANGENT_SPACE_ROTATION;
    given.towardsEye = mul(rotation, ObjSpaceViewDir(v.vertex));
}

#ifdef SPECULAR_SETUP
void surf(Input given, inout SurfaceOutputStandardSpecular s)
#else
void surf(Input given, inout SurfaceOutputStandard s)
#endif
{
#ifdef _PARALLAXMAP
    given.at += ParallaxOffset(tex2D(_ParallaxMap, given.at.xy).g, _Parallax, given.towardsEye).xyxy;
#endif
    float2 at = given.at.xy;
    float4 texel = tex2D(_MainTex, at);
    s.Albedo = texel.rgb * _Color.rgb;
    s.Occlusion = LerpOneTo(tex2D(_OcclusionMap, at).g, _OcclusionStrength);

#if defined(_METALLICGLOSSMAP)
    float4 finish = tex2D(_MetallicGlossMap, at) * float4(1, 1, 1, _GlossMapScale);
#elif defined(_SPECGLOSSMAP)
    float4 finish = tex2D(_SpecGlossMap, at) * float4(1, 1, 1, _GlossMapScale);
#elif defined(SPECULAR_SETUP)
    float4 finish = float4(_SpecColor.rgb, _Glossiness);
#else
    float4 finish = float4(_Metallic.rrr, _Glossiness);
#endif
#ifdef _SMOOTHNESS_TEXTURE_ALBEDO_CHANNEL_A
    finish.a = texel.a * _GlossMapScale;
    texel.a = 1;
#endif
    s.Smoothness = finish.a;
#ifdef SPECULAR_SETUP
    s.Specular = finish.rgb;
#else
    s.Metallic = finish.r;
#endif

    s.Alpha = texel.a * _Color.a;
#ifdef _ALPHATEST_ON
    clip(s.Alpha - _Cutoff);
#endif
#if !defined(_ALPHABLEND_ON) && !defined(_ALPHAPREMULTIPLY_ON)
    s.Alpha = 1;
#endif

#ifdef _NORMALMAP
    s.Normal = UnpackScaleNormal(tex2D(_BumpMap, at), _BumpScale);
#endif
#ifdef _DETAIL_MULX2
    float detailed = tex2D(_DetailMask, at).a;
    s.Albedo *= LerpWhiteTo(tex2D(_DetailAlbedoMap, given.at.zw).rgb * unity_ColorSpaceDouble.rgb, detailed);
#ifdef _NORMALMAP
    s.Normal = lerp(s.Normal, BlendNormals(s.Normal, UnpackScaleNormal(tex2D(_DetailNormalMap, given.at.zw), _DetailNormalMapScale)), detailed);
#endif
#endif
#ifdef _EMISSION
    s.Emission = tex2D(_EmissionMap, at).rgb * _EmissionColor.rgb;
#endif
}

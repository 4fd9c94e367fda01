// The surface of the legacy shaders. BUMPED, GLOWING and REFLECTING each add to it.

sampler2D _MainTex, _BumpMap, _Illum;
samplerCUBE _Cube;
fixed4 _Color, _ReflectColor;
half _Shininess, _Emission;

struct Input { float2 uv_MainTex, uv_BumpMap, uv_Illum; float3 worldRefl; INTERNAL_DATA };

void surf(Input given, inout SurfaceOutput s)
{
    fixed4 texel = tex2D(_MainTex, given.uv_MainTex);
#ifdef UNTINTED
    fixed4 tinted = texel;
#else
    fixed4 tinted = texel * _Color;
#endif
    s.Albedo = tinted.rgb;
    s.Alpha = tinted.a;
    s.Gloss = texel.a;
    s.Specular = _Shininess;
#ifdef BUMPED
    s.Normal = UnpackNormal(tex2D(_BumpMap, given.uv_BumpMap));
#endif
#ifdef GLOWING
    s.Emission = tinted.rgb * tex2D(_Illum, given.uv_Illum).a * _Emission;
#endif
#ifdef REFLECTING
    s.Emission = texCUBE(_Cube, WorldReflectionVector(given, s.Normal)).rgb * texel.a * _ReflectColor.rgb;
#endif
}

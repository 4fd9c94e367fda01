// The parts of FXC's language that can be written in the language itself.

// Direct3D 9 samplers: a texture together with its sampler state.
#define SL_SAMPLER(kind, texture, suffix, Coordinate, axes, Gradient) \
    struct kind { texture image; SamplerState state; }; \
    float4 tex##suffix(kind s, Coordinate at) { return s.image.Sample(s.state, at); } \
    float4 tex##suffix(kind s, Coordinate at, Gradient dx, Gradient dy) { return s.image.SampleGrad(s.state, at, dx, dy); } \
    float4 tex##suffix##grad(kind s, Coordinate at, Gradient dx, Gradient dy) { return s.image.SampleGrad(s.state, at, dx, dy); } \
    float4 tex##suffix##lod(kind s, float4 at) { return s.image.SampleLevel(s.state, at.axes, at.w); } \
    float4 tex##suffix##bias(kind s, float4 at) { return s.image.SampleBias(s.state, at.axes, at.w); } \
    float4 tex##suffix##proj(kind s, float4 at) { return s.image.Sample(s.state, at.axes / at.w); }

SL_SAMPLER(sampler2D, Texture2D, 2D, float2, xy, float2)
SL_SAMPLER(sampler3D, Texture3D, 3D, float3, xyz, float3)
SL_SAMPLER(samplerCUBE, TextureCube, CUBE, float3, xyz, float3)
#undef SL_SAMPLER

float4 tex2Dproj(sampler2D s, float3 at) { return tex2D(s, at.xy / at.z); }

typedef sampler2D sampler1D;
float4 tex1D(sampler1D s, float at) { return tex2D(s, float2(at, 0.5)); }
float4 tex1Dlod(sampler1D s, float4 at) { return tex2Dlod(s, float4(at.x, 0.5, 0, at.w)); }

// Ambient, diffuse and specular factors.
float4 lit(float nDotL, float nDotH, float shininess)
{
    bool facing = nDotL >= 0 && nDotH >= 0;
    return float4(1, max(nDotL, 0), facing ? pow(nDotH, shininess) : 0, 1);
}

float4 dst(float4 a, float4 b) { return float4(1, a.y * b.y, a.z, b.w); }

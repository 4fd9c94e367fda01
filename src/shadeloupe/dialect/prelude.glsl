// The parts of GLSL and of Metal's language that can be written in the language itself.

struct sampler2D { Texture2D image; SamplerState state; };

vec4 texture2D(sampler2D s, vec2 at) { return s.image.Sample(s.state, at); }
vec4 texture2D(sampler2D s, vec2 at, float bias) { return s.image.SampleBias(s.state, at, bias); }
vec4 texture2DLod(sampler2D s, vec2 at, float level) { return s.image.SampleLevel(s.state, at, level); }
vec4 texture2DProj(sampler2D s, vec3 at) { return texture2D(s, at.xy / at.z); }
vec4 texture2DProj(sampler2D s, vec4 at) { return texture2D(s, at.xy / at.w); }

// Targets are drawn bottom row first. SL_Y_DOWN says that the shader should see rows run the other way.
#if SL_Y_DOWN
#define dFdy(x) (-sl_ddy(x))
#else
#define dFdy(x) sl_ddy(x)
#endif
#define dfdy(x) dFdy(x)

void discard_fragment() { discard; }

#define M_PI_F 3.14159265358979323846
#define M_PI_2_F (M_PI_F / 2.0)
#define M_PI_4_F (M_PI_F / 4.0)
#define M_1_PI_F (1.0 / M_PI_F)
#define M_2_PI_F (2.0 / M_PI_F)
#define M_E_F 2.71828182845904523536
#define M_LN2_F 0.69314718055994530942
#define M_SQRT2_F 1.41421356237309504880
#define M_SQRT1_2_F (1.0 / M_SQRT2_F)
#define FLT_EPSILON 1.1920928955078125e-7
#define FLT_MAX 3.402823466e38
#define MAXFLOAT FLT_MAX

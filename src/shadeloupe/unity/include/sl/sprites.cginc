// The functions of the default sprite shader, which others build on. Its output is premultiplied.
#pragma once

sampler2D _MainTex, _AlphaTex;
fixed4 _Color, _RendererColor;
fixed2 _Flip;
float _EnableExternalAlpha;

struct appdata_t { float4 vertex : POSITION, color : COLOR; float2 texcoord : TEXCOORD0; };
struct v2f { float4 vertex : SV_POSITION; fixed4 color : COLOR; float2 texcoord : TEXCOORD0; };

float4 UnityFlipSprite(float3 position, fixed2 flip) { return float4(position * float3(flip, 1), 1); }
fixed4 SampleSpriteTexture(float2 at) { return tex2D(_MainTex, at); }

v2f SpriteVert(appdata_t corner)
{
    v2f passed = { UnityObjectToClipPos(UnityFlipSprite(corner.vertex, _Flip)), corner.color * _Color * _RendererColor, corner.texcoord };
#ifdef PIXELSNAP_ON
    passed.vertex = UnityPixelSnap(passed.vertex);
#endif
    return passed;
}

fixed4 SpriteFrag(v2f pixel) : SV_Target
{
    fixed4 straight = pixel.color * SampleSpriteTexture(pixel.texcoord);
    return fixed4(straight.rgb, 1) * straight.a;
}

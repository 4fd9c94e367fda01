// Water for a dense plane. It needs the camera's depth texture: in a script,
// camera.depthTextureMode |= DepthTextureMode.Depth.
// It reflects the sky's probe or, with _Mirror on, a picture that a second camera draws into _WaterReflection.
Shader "Effects/Water"
{
    Properties
    {
        _Shallow ("Shallow", Color) = (0.35, 0.95, 0.9, 1)
        _Deep ("Deep", Color) = (0.0, 0.2, 0.42, 1)
        _Clarity ("Depth that shows", Float) = 1.3
        _Foam ("Foam", Color) = (1, 1, 1, 0.9)
        _FoamDepth ("Foam depth", Range(0, 1)) = 0.3
        _Height ("Wave height", Range(0, 0.2)) = 0.035
        _Length ("Wave length", Float) = 2.6
        _Speed ("Speed", Float) = 1
        _Refraction ("Refraction", Range(0, 0.3)) = 0.1
        [Toggle] _Mirror ("Reflect _WaterReflection", Float) = 0
    }

    SubShader
    {
        Tags { "RenderType" = "Transparent" "Queue" = "Transparent" }

        // Copies what has been drawn so far, to look through.
        GrabPass { "_BehindWater" }

        Pass
        {
            Tags { "LightMode" = "ForwardBase" }
            ZWrite Off

            CGPROGRAM
            #pragma vertex vert
            #pragma fragment frag
            #pragma target 3.0
            #pragma shader_feature_local _MIRROR_ON
            #include "UnityCG.cginc"
            #include "Lighting.cginc"

            sampler2D _BehindWater, _WaterReflection;
            UNITY_DECLARE_DEPTH_TEXTURE(_CameraDepthTexture);
            float4 _Shallow, _Deep, _Foam;
            float _Clarity, _FoamDepth, _Height, _Length, _Speed, _Refraction;

            struct Varyings
            {
                float4 pos : SV_POSITION;
                float3 world : TEXCOORD0;
                float4 screen : TEXCOORD1;
                float4 grab : TEXCOORD2;
            };

            // A sum of waves, each shorter than the last and turned from it: the slope in xy, and the height in z.
            float3 waves(float2 at, int count)
            {
                float3 sum = 0;
                float frequency = UNITY_TWO_PI / _Length, height = _Height;
                for (int n = 0; n < count; n++)
                {
                    float2 heading = float2(cos(n * 2.4 + 0.5), sin(n * 2.4 + 0.5));
                    float phase = dot(at + sum.xy * 0.8, heading) * frequency + _Time.y * _Speed * UNITY_HALF_PI * (1 + n / 2);
                    sum += float3(heading * frequency * cos(phase), sin(phase)) * height;
                    frequency *= 1.38;
                    height *= 0.6;
                }
                return sum;
            }

            Varyings vert(appdata_base v)
            {
                Varyings o;
                o.world = mul(unity_ObjectToWorld, v.vertex).xyz;
                o.world.y += waves(o.world.xz, 3).z;
                o.pos = UnityWorldToClipPos(o.world);
                o.screen = ComputeScreenPos(o.pos);
                o.grab = ComputeGrabScreenPos(o.pos);
                return o;
            }

            // How far the view goes on under the surface, at a place on the screen.
            float thickness(Varyings i, float2 shift)
            {
                return LinearEyeDepth(SAMPLE_DEPTH_TEXTURE(_CameraDepthTexture, i.screen.xy / i.screen.w + shift)) - i.screen.w;
            }

            float4 frag(Varyings i) : SV_Target
            {
                float3 wave = waves(i.world.xz, 9);
                float3 normal = normalize(float3(-wave.x, 1, -wave.y));
                float3 toEye = normalize(UnityWorldSpaceViewDir(i.world));

                // Look through at a bent place, unless something there stands in front of the water.
                float straight = thickness(i, 0);
                float2 bend = normal.xz * _Refraction * saturate(straight);
                bend *= thickness(i, bend) > 0;
                float murk = 1 - exp(-thickness(i, bend) / (2 * _Clarity));
                float3 bed = tex2D(_BehindWater, i.grab.xy / i.grab.w + bend).rgb;
                float3 color = lerp(bed * lerp(1, _Shallow.rgb, saturate(murk * 6)), _Deep.rgb, murk);

                // Fresnel: at a glancing angle, water is a mirror.
            #ifdef _MIRROR_ON
                float3 mirrored = tex2D(_WaterReflection, i.screen.xy / i.screen.w + normal.xz * _Refraction * 1.5).rgb;
            #else
                float3 bounce = reflect(-toEye, normal);
                bounce.y = abs(bounce.y);
                float3 mirrored = DecodeHDR(UNITY_SAMPLE_TEXCUBE_LOD(unity_SpecCube0, bounce, 0), unity_SpecCube0_HDR);
            #endif
                color = lerp(color, mirrored, 0.06 + 0.94 * pow(saturate(1 - dot(normal, toEye)), 3.5));
                color += _LightColor0.rgb * pow(saturate(dot(normal, normalize(_WorldSpaceLightPos0.xyz + toEye))), 900);

                // Foam where the water is thin: a solid edge, then broken lines that run towards it.
                float shore = straight * toEye.y * 3 / _FoamDepth;
                float lines = sin(shore * 5 + _Time.y * _Speed * UNITY_PI + wave.x * 14) * 0.3 + wave.y * 2;
                float foam = smoothstep(0, 0.08, 0.55 + lines - shore * 0.6);
                return float4(lerp(color, _Foam.rgb, foam * _Foam.a), 1);
            }
            ENDCG
        }
    }
}

// Runs a function once for each element of some arrays. Every number is a texel that holds its 32 bits, so
// nothing is rounded on any adapter. A pixel of the target is one number of one element's results.

Texture2D sl_arguments;

uint sl_argument(uint index)
{
    uint4 bytes = round(sl_arguments.Load(int3(index % SL_WIDTH, index / SL_WIDTH, 0)) * 255);
    return bytes.x | bytes.y << 8 | bytes.z << 16 | bytes.w << 24;
}

float4 sl_call_vertex(float4 corner : POSITION) : SV_POSITION { return float4(corner.xy * 2 - 1, 0.5, 1); }

float4 sl_call_fragment(float4 sl_pixel : SV_POSITION) : SV_Target
{
    uint sl_index = uint(sl_pixel.y) * SL_WIDTH + uint(sl_pixel.x);
    uint sl_first = sl_index / SL_OUTPUTS * SL_INPUTS;
    SL_CALL
    return (sl_results[sl_index % SL_OUTPUTS] >> uint4(0, 8, 16, 24) & 255) / 255.0;
}

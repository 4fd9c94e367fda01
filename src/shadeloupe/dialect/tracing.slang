// What an instrumented program adds. sl_probe holds a pixel in xy, the draw's number in z, and a request in w.
// With a z of 0 the program draws as it would without any of this.

uniform float4 sl_probe;
static uint4 sl_kept = 0;  // the watched value, or the first site that was not finite
static uint sl_reached = 0;

// Word 0 counts the fragments at the pixel. Each then has a block: its number of events, its draw, whether it
// faces the front, whether it was discarded, and five words for each event.
#ifdef SL_HAS_LOG
RWStructuredBuffer<Atomic<uint>> sl_log;
#endif
#if SL_LOGS
static uint sl_block = 0;
static uint sl_events = 0;

void sl_begin(float2 pixel, bool front)
{
    if (sl_probe.z == 0 || any(floor(pixel) != sl_probe.xy)) return;
    uint fragment = sl_log[0].add(1);
    if (fragment >= SL_FRAGMENTS) return;
    sl_block = 1 + fragment * (4 + 5 * SL_EVENTS);
    sl_log[sl_block + 1].store(uint(sl_probe.z));
    sl_log[sl_block + 2].store(uint(front));
}

void sl_record(uint site, uint4 bits, bool always)
{
    if (sl_block == 0) return;
    if (sl_events < SL_EVENTS - (always ? 0 : SL_SPARE))
    {
        uint at = sl_block + 4 + 5 * sl_events++;
        sl_log[at].store(site);
        for (int n = 0; n < 4; n++) sl_log[at + 1 + n].store(bits[n]);
    }
}

void sl_end()
{
    if (sl_block == 0) return;
    sl_log[sl_block].store(sl_events);
    sl_log[sl_block + 3].store(uint(sl_killed));
}
#else
void sl_begin(float2 pixel, bool front) {}
void sl_record(uint site, uint4 bits, bool always) {}
void sl_end() {}
#endif

bool sl_not_finite(uint4 bits) { return any((bits & 0x7f800000) == 0x7f800000); }

// A request of 1 to 4 asks for that component's bits, as the four bytes of a colour; 5 asks whether there is one.
float4 sl_answer(uint4 kept, uint reached)
{
    uint bits = sl_probe.w == 5 ? reached : kept[int(sl_probe.w) - 1];
    return float4((uint4(bits) >> uint4(0, 8, 16, 24)) & 255) / 255;
}

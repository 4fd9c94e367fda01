// What an instrumented program adds. sl_probe holds a pixel in xy, the draw's number in z, and a request in w.
// With a z of 0 the program draws as it would without any of this. A w of 0 or less asks for the event −w.

uniform float4 sl_probe;
static uint4 sl_kept = 0;  // the watched value, or the first site that was not finite
static uint sl_reached = 0;

// A traced fragment keeps only the event that is requested, and writes one record at its end. A store for each event
// would take a software driver minutes to compile. Word 0 of the log counts the records.
#ifdef SL_HAS_LOG
RWStructuredBuffer<Atomic<uint>> sl_log;
#endif
#if SL_LOGS
static uint sl_events = 0;
static uint sl_site = 0;
static uint4 sl_bits = 0;
static uint sl_identity = 0;  // tells apart the fragments of one draw

void sl_record(uint site, uint4 bits, bool is_input)
{
    bool is_requested = sl_events++ == uint(-sl_probe.w);
    sl_site = select(is_requested, site, sl_site);
    sl_bits = select(is_requested, bits, sl_bits);
    if (is_input) sl_identity = sl_identity * 16777619 + bits.x + 3 * bits.y + 5 * bits.z + 7 * bits.w;
}

void sl_end(float4 position, bool front)
{
    if (sl_probe.z == 0 || any(floor(position.xy) != sl_probe.xy)) return;
    uint record = sl_log[0].add(1);
    uint words[] = {
        uint(sl_probe.z), sl_identity + asuint(position.z), uint(front), uint(sl_killed), sl_events,
        uint(-sl_probe.w), sl_site, sl_bits.x, sl_bits.y, sl_bits.z, sl_bits.w
    };
    if (record < SL_RECORDS)
        for (int n = 0; n < 11; n++) sl_log[1 + 11 * record + n].store(words[n]);
}
#else
void sl_record(uint site, uint4 bits, bool is_input) {}
void sl_end(float4 position, bool front) {}
#endif

bool sl_not_finite(uint4 bits) { return any((bits & 0x7f800000) == 0x7f800000); }

// A request of 1 to 4 asks for that component's bits, as the four bytes of a colour; 5 asks whether there is one.
float4 sl_answer(uint4 kept, uint reached)
{
    uint bits = sl_probe.w == 5 ? reached : kept[int(sl_probe.w) - 1];
    return float4((uint4(bits) >> uint4(0, 8, 16, 24)) & 255) / 255;
}

// Loads and stores through pointers and references: plain, volatile and unaligned.
static unsafe class Pointers
{
    class Flag { public volatile int Value; }

    static short Index(short* start, int index) => start[index];
    static ref long Step(ref long start, int count) => ref Unsafe.Add(ref start, count);
    static long Unaligned(byte* bytes) => Unsafe.ReadUnaligned<long>(bytes);
    static void Volatile(Flag flag) => flag.Value = flag.Value + 1;
}

// A small struct is its pieces, and a large one is copied in memory.
static class Structs
{
    static double Extract() => Make().Value;
    static void CopySmall(ref Pair to, ref Pair from) => to = from;
    static void CopyLarge(ref Large to, ref Large from) => to = from;
    static long Reinterpret(double value) => Unsafe.BitCast<double, long>(value);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Pair Make() => new() { Key = 1, Value = 2 };
}

// Limits, wide products and saturating arithmetic.
static class IntegerMath
{
    static int Min(int a, int b) => Math.Min(a, b);
    static uint Max(uint a, uint b) => Math.Max(a, b);
    static ulong Product(ulong a, ulong b, out ulong low) => Math.BigMul(a, b, out low);
    static byte Saturate(byte a, byte b) => Saturating.Add(a, b);
}

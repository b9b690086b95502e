// x86's arithmetic on vectors.
static class X86Arithmetic
{
    static Vector128<short> Saturate(Vector128<short> a, Vector128<short> b) => Sse2.AddSaturate(a, b);
    static Vector256<int> Pairs(Vector256<short> a, Vector256<short> b) => Avx2.MultiplyAddAdjacent(a, b);
    static Vector256<float> Fused(Vector256<float> a, Vector256<float> b) => Fma.MultiplyAdd(a, b, a);
}

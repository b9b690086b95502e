// x86's loads, stores and shuffles.
static unsafe class X86Moves
{
    static Vector128<int> Load(int* from) => Sse2.LoadAlignedVector128(from);
    static void Store(float* to, Vector256<float> a) => Avx.Store(to, a);
    static Vector128<int> Reverse(Vector128<int> a) => Sse2.Shuffle(a, 0x1B);
    static Vector128<byte> Unpack(Vector128<byte> a, Vector128<byte> b) => Sse2.UnpackLow(a, b);
}

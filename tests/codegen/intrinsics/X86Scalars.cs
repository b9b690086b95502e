// x86's scalar instructions. `IsSupported` is a constant.
static class X86Scalars
{
    static uint Deposit(uint bits, uint mask) => Bmi2.ParallelBitDeposit(bits, mask);
    static uint Checksum(uint sum, byte next) => Sse42.Crc32(sum, next);
    static bool HasAvx2() => Avx2.IsSupported;
    static bool HasAvx512() => Avx512F.IsSupported;
}

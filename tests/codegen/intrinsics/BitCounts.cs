// BitOperations and byte swaps.
static class BitCounts
{
    static int Leading(uint x) => BitOperations.LeadingZeroCount(x);
    static int Ones(ulong x) => BitOperations.PopCount(x);
    static uint Rotate(uint x, int count) => BitOperations.RotateLeft(x, count);
    static uint Swap(uint x) => System.Buffers.Binary.BinaryPrimitives.ReverseEndianness(x);
}

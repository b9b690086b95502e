// Overflow throws.
static class CheckedArithmetic
{
    static int Add(int a, int b) => checked(a + b);
    static uint Subtract(uint a, uint b) => checked(a - b);
    static long Multiply(long a, long b) => checked(a * b);
}

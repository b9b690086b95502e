// A shift takes its count modulo the width.
static class Bits
{
    static int Logic(int a, int b, int c) => (a & b | c) ^ ~a;
    static int Left(int a, int count) => a << count;
    static long Right(long a, int count) => a >> count;
    static uint UnsignedRight(uint a, int count) => a >> count;
}

// Each allocation is a call that carries its size.
static class Allocations
{
    static Node Object() => new();
    static long[] Array(int length) => new long[length];
    static object Box(Pair value) => value;
}

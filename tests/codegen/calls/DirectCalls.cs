// A call keeps its caller on the stack. Narrow integers are widened.
static class DirectCalls
{
    class Counter
    {
        [MethodImpl(MethodImplOptions.NoInlining)]
        public int Next(int step) => step;
    }

    static int Static() => Opaque.Number();
    static int Instance(Counter counter) => counter.Next(2);
    static void Narrow(sbyte a, ushort b) { Opaque.Use(a); Opaque.Use(b); }
}

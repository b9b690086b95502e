// Interlocked is sequentially consistent, and Monocc.Atomic takes an order.
static class Atomics
{
    static int Add(ref int place) => Interlocked.Add(ref place, 2);
    static long Swap(ref long place, long value) => Interlocked.CompareExchange(ref place, value, 0);
    static int Relaxed(ref int place, int value) => Atomic.FetchMax(ref place, value, MemoryOrder.Relaxed);
}

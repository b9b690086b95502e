// Fences, and a use that keeps an object alive.
static class Barriers
{
    static void Full() => Interlocked.MemoryBarrier();
    static void Read() => Volatile.ReadBarrier();
    static void Write() => Volatile.WriteBarrier();
    static void KeepAlive(object value) => GC.KeepAlive(value);
}

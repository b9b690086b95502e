// Without a runtime, an entry point has C's convention, and a failed check traps.
// options: --freestanding
static class FreestandingExports
{
    static int Divide(int a, int b) => a / b;
    static double Value(Pair pair) => pair.Value;
}

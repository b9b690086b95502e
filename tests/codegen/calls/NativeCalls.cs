// A P/Invoke finds its function at the first call, and passes structs by C's rules.
static class NativeCalls
{
    static class Native
    {
        [DllImport("libc")] public static extern int abs(int value);
        [DllImport("shapes")] public static extern Large grow(Pair step, Large shape);
    }

    static int Scalar(int value) => Native.abs(value);
    static Large Structs(Pair step, Large shape) => Native.grow(step, shape);
}

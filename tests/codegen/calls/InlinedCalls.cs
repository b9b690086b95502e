// A small callee is inlined, and a generic one is specialised.
static class InlinedCalls
{
    static class Callees
    {
        public static int Twice(int x) => x + x;
        public static T Second<T>(T first, T second) => second;
    }

    static int Small(int x) => Callees.Twice(x);
    static Pair Generic(Pair a, Pair b) => Callees.Second(a, b);
}

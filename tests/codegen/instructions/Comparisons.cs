// Signed, unsigned, ordered and unordered.
static class Comparisons
{
    static bool Signed(int a, int b) => a < b;
    static bool Unsigned(uint a, uint b) => a > b;
    static bool Ordered(double a, double b) => a < b;
    static bool Unordered(double a, double b) => !(a >= b);
    static bool Same(object a, object b) => a == b;
}

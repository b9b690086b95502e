// Integers wrap, and reals get no fast-math flags.
static class Arithmetic
{
    static int Integers(int a, int b, int c) => (a + b) * c - a;
    static long Negate(long a) => -a;
    static double Reals(double a, double b, double c) => -(a * b + c);
}

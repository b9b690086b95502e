// Only this option lets LLVM reorder the arithmetic of reals.
// options: --fast-math
static class FastMath
{
    static double Sum(double a, double b, double c) => a * b + c;
}

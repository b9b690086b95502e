// Math's functions of reals.
static class RealMath
{
    static double Root(double x) => Math.Sqrt(x);
    static float Round(float x) => MathF.Round(x);
    static double Sine(double x) => Math.Sin(x);
    static double Fused(double a, double b, double c) => Math.FusedMultiplyAdd(a, b, c);
    static double Max(double a, double b) => Math.Max(a, b);
    static double MinNumber(double a, double b) => double.MinNumber(a, b);
}

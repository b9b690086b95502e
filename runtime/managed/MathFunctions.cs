// The functions for which LLVM has no intrinsic. monocc/intrinsics has the rest.
using System;

namespace Monocc.Runtime;

[Patches("System.Math")]
static unsafe class MathPatches
{
    public static double Acosh(double x) => Native.acosh(x);
    public static double Asinh(double x) => Native.asinh(x);
    public static double Atanh(double x) => Native.atanh(x);
    public static double Cbrt(double x) => Native.cbrt(x);
    public static double ModF(double x, double* whole) => Native.modf(x, whole);
    public static (double Sin, double Cos) SinCos(double x) => (Math.Sin(x), Math.Cos(x));
    public static double ReciprocalEstimate(double x) => 1 / x;
    public static double ReciprocalSqrtEstimate(double x) => 1 / Math.Sqrt(x);
}

[Patches("System.MathF")]
static unsafe class MathFPatches
{
    public static float Acosh(float x) => Native.acoshf(x);
    public static float Asinh(float x) => Native.asinhf(x);
    public static float Atanh(float x) => Native.atanhf(x);
    public static float Cbrt(float x) => Native.cbrtf(x);
    public static float ModF(float x, float* whole) => Native.modff(x, whole);
    public static (float Sin, float Cos) SinCos(float x) => (MathF.Sin(x), MathF.Cos(x));
    public static float ReciprocalEstimate(float x) => 1 / x;
    public static float ReciprocalSqrtEstimate(float x) => 1 / MathF.Sqrt(x);
}

// Out of range, a "native" conversion may give anything, so the saturating one will do.

[Patches("System.Double")]
static class DoublePatches
{
    public static T ConvertToIntegerNative<T>(double x) where T : System.Numerics.IBinaryInteger<T> => T.CreateSaturating(x);
}

[Patches("System.Single")]
static class SinglePatches
{
    public static T ConvertToIntegerNative<T>(float x) where T : System.Numerics.IBinaryInteger<T> => T.CreateSaturating(x);
}

// MathNet.Numerics: factorisations, a transform, integration, fitting, optimisation, statistics and special functions.
using System.Numerics;
using MathNet.Numerics;
using MathNet.Numerics.Distributions;
using MathNet.Numerics.IntegralTransforms;
using MathNet.Numerics.LinearAlgebra;
using MathNet.Numerics.Random;
using MathNet.Numerics.Statistics;

var random = new MersenneTwister(2024);
Matrix<double> a = Matrix<double>.Build.Random(60, 60, new Normal(0, 1, random));
var b = MathNet.Numerics.LinearAlgebra.Vector<double>.Build.Dense(60, i => i % 7);
Console.WriteLine($"solve {a.Solve(b).Sum():R} determinant {a.Determinant():R} QR {a.QR().R[59, 59]:R}");
Matrix<double> symmetric = a.TransposeThisAndMultiply(a);
Console.WriteLine($"singular {a.Svd().S[0]:R} eigen {symmetric.Evd().EigenValues[59].Real:R} Cholesky {symmetric.Cholesky().Factor.Trace():R}");
Console.WriteLine(a.SubMatrix(0, 3, 0, 3).Inverse().ToString("F5", null));
Matrix<double> band = Matrix<double>.Build.Sparse(500, 500, (i, j) => i == j ? 4 : Math.Abs(i - j) == 1 ? -1 : 0);
Console.WriteLine($"sparse {(band * band).FrobeniusNorm():R}");

Complex[] signal = Generate.Sinusoidal(1000, 1000, 50, 2).Select(x => new Complex(x + random.NextDouble(), 0)).ToArray();
Fourier.Forward(signal);
Console.WriteLine($"peak {signal[50].Magnitude:R} integral {Integrate.OnClosedInterval(x => Math.Exp(-x * x), -3, 3):R}");

double[] xs = Generate.LinearSpaced(50, 0, 5), ys = xs.Select(x => 1 + 2 * x - x * x / 2 + random.NextDouble() / 10).ToArray();
Console.WriteLine($"fit {string.Join(" ", Fit.Polynomial(xs, ys, 2))} spline {Interpolate.CubicSpline(xs, ys).Interpolate(2.5):R}");
Console.WriteLine($"root {FindRoots.OfFunction(x => Math.Cos(x) - x, 0, 1):R} minimum {FindMinimum.OfFunction((x, y) => Math.Pow(1 - x, 2) + 100 * Math.Pow(y - x * x, 2), -1, 1)}");
double[] samples = new Gamma(2, 1.5, random).Samples().Take(20000).ToArray();
var summary = new DescriptiveStatistics(samples);
Console.WriteLine($"mean {summary.Mean:R} skew {summary.Skewness:R} median {samples.Median():R} erf {SpecialFunctions.Erf(0.7):R} Bessel {SpecialFunctions.BesselJ(1, 2.5):R}");

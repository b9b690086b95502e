// Every portable vector operation that the compiler implements, on random lanes of every type, summed up as a hash.
// Vector<T> is checked against Vector128, because its width depends on the machine.
using System;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

static class Program
{
    static readonly Random random = new(7);
    static readonly double[] edges = [0.0, -0.0, 1, -1, 2.5, -3.5, 1e30, double.NaN, double.PositiveInfinity];
    static uint hash;

    static T Lane<T>() where T : INumber<T> =>
        T.IsInteger(T.One / T.CreateChecked(2))
            ? T.CreateTruncating(random.Next(3) == 0 ? random.Next(-2, 20) : random.NextInt64(long.MinValue, long.MaxValue))
            : T.CreateTruncating(random.Next(3) == 0 ? edges[random.Next(edges.Length)] : random.NextDouble() * 200 - 100);

    static Vector128<T> Next<T>() where T : INumber<T>
    {
        var lanes = new T[Vector128<T>.Count];
        for (int i = 0; i < lanes.Length; i++)
            lanes[i] = Lane<T>();
        return Vector128.Create(lanes);
    }

    // As text, in which all NaNs are alike.
    static void Note(params object[] results)
    {
        foreach (char c in string.Join(" ", results))
            hash = hash * 31 + c;
    }

    static void Exercise<T>() where T : unmanaged, INumber<T>
    {
        for (int round = 0; round < 100; round++)
        {
            Vector128<T> a = Next<T>(), b = round % 5 == 0 ? a : Next<T>();
            int count = random.Next(-3, 70);
            Note(a + b, a - b, a * b, -a, a & b, a | b, a ^ b, ~a, a << count, a >> count, a >>> count, a == b, a != b);
            Note(Vector128.Equals(a, b), Vector128.LessThan(a, b), Vector128.GreaterThanOrEqual(a, b), Vector128.EqualsAny(a, b));
            Note(Vector128.LessThanOrEqualAll(a, b), Vector128.GreaterThanAny(a, b), Vector128.AndNot(a, b));
            Note(Vector128.Min(a, b), Vector128.Max(a, b), Vector128.Abs(a), Vector128.Sum(a), a.ExtractMostSignificantBits());
            Note(Vector128.AddSaturate(a, b), Vector128.SubtractSaturate(a, b), Vector128.ConditionalSelect(a, b, ~b));
            Vector256<T> wide = Vector256.Create(a, b);
            Note(wide * Vector256.Create(b[0]), wide.GetUpper(), Vector256.Sum(wide), Vector512.Create(wide) + Vector512<T>.One);
            Note((a.AsVector() + b.AsVector()).AsVector128(), Vector.LessThan(a.AsVector(), b.AsVector()).AsVector128());
        }
        Console.WriteLine($"{typeof(T).Name} {hash}");
    }

    static void Main()
    {
        Exercise<sbyte>();
        Exercise<byte>();
        Exercise<ushort>();
        Exercise<int>();
        Exercise<ulong>();
        Exercise<float>();
        Exercise<double>();
        for (int round = 0; round < 100; round++)
        {
            Vector128<float> f = Next<float>();
            Vector128<double> d = Next<double>();
            Note(Vector128.Sqrt(f), Vector128.Floor(d), Vector128.Ceiling(f), Vector128.Round(d), Vector128.Truncate(f), f / Next<float>());
            Note(Vector128.ConvertToInt32(f), Vector128.ConvertToUInt32(f), Vector128.ConvertToInt64(d), Vector128.ConvertToUInt64(d));
            Note(Vector128.ConvertToSingle(Next<int>()), Vector128.ConvertToDouble(Next<long>()), Vector128.FusedMultiplyAdd(d, d, d));
            Note(Vector128.Narrow(d, d), Vector128.Narrow(Next<short>(), Next<short>()), Vector128.Widen(f));
            Note(Vector128.WidenLower(Next<byte>()), Vector128.WidenUpper(Next<short>()));
            Note(Vector128.Shuffle(Next<byte>(), Next<byte>()), Vector128.Shuffle(f, Next<int>()));
            Note(Vector3.Dot(new(f[0], 2, 3), new(4, f[1], 6)), Vector4.Abs(f.AsVector4()) * 2);
        }
        Console.WriteLine($"conversions {hash}");
    }
}

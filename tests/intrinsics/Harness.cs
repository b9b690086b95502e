// Runs each case on random inputs, and prints a hash of its results and of what it stored.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

static unsafe partial class Harness
{
    const int MemorySize = 512;
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;

    static readonly double[] edges = [0.0, -0.0, 1, -1, 0.5, 2.5, -3.5, 3e9, -1e19, 1e-40, double.NaN, double.PositiveInfinity];
    static readonly long* block = (long*)NativeMemory.AlignedAlloc(MemorySize, 64);
    static ulong state, hash;

    static byte* Memory => (byte*)block + MemorySize / 2;

    static ulong Bits()
    {
        state = state * 6364136223846793005 + 1442695040888963407;
        return state ^ state >> 29;
    }

    static byte Below(int limit) => (byte)((Bits() >> 40) % (ulong)limit);
    static byte Count() => Below(Below(2) == 0 ? 70 : 256);
    static double Real() => Below(3) == 0 ? edges[Below(edges.Length)] : (long)Bits() / 1e17;

    /// <summary>Often an extreme, or small enough to equal another.</summary>
    static long Integer(int size) => Below(6) switch
    {
        0 or 1 => Below(4) - 2,
        2 => (1L << 8 * size - 1) - Below(2),
        3 => Count(),
        _ => (long)Bits(),
    };

    [MethodImpl(Apart)]
    static T Next<T, Lane>() where T : unmanaged where Lane : unmanaged
    {
        T value = default;
        int sparseness = Below(8) == 0 ? 8 : 1;
        for (var lane = (Lane*)&value; lane < &value + 1; lane++)
        {
            long bits = typeof(Lane) == typeof(float) ? BitConverter.SingleToInt32Bits((float)Real())
                : typeof(Lane) == typeof(double) ? BitConverter.DoubleToInt64Bits(Real())
                : Integer(sizeof(Lane));
            *lane = Below(sparseness) == 0 ? *(Lane*)&bits : default;
        }
        return value;
    }

    static T Filled<T, Lane>(Func<long> next) where T : unmanaged where Lane : unmanaged
    {
        T value = default;
        for (var lane = (Lane*)&value; lane < &value + 1; lane++)
        {
            long bits = next();
            *lane = *(Lane*)&bits;
        }
        return value;
    }

    [MethodImpl(Apart)]
    static T Counts<T, Lane>() where T : unmanaged where Lane : unmanaged => Filled<T, Lane>(() => Below(2) * Below(70));

    [MethodImpl(Apart)]
    static T Indices<T, Lane>() where T : unmanaged where Lane : unmanaged => Filled<T, Lane>(() => Below(50) - 25);

    [MethodImpl(Apart)]
    static void Note<T>(T value) where T : unmanaged
    {
        for (int i = 0; i < sizeof(T); i++)
            hash = (hash ^ ((byte*)&value)[i]) * 1099511628211;
    }

    // Which operand's NaN an operation gives is the compiler's choice. A comparison's mask is a NaN too, and stays.
    static void Note(float value) => Note<float>(float.IsNaN(value) && BitConverter.SingleToInt32Bits(value) != -1 ? float.NaN : value);
    static void Note(double value) => Note<double>(double.IsNaN(value) && BitConverter.DoubleToInt64Bits(value) != -1 ? double.NaN : value);
    static void Note(Vector64<float> value) => Note(Vector128.Create(value));
    static void Note(Vector64<double> value) => Note(Vector128.Create(value));
    static void Note(Vector128<float> value) => Note(Vector256.Create(value));
    static void Note(Vector128<double> value) => Note(Vector256.Create(value));
    static void Note(Vector256<float> value) => Note(Vector512.Create(value));
    static void Note(Vector256<double> value) => Note(Vector512.Create(value));

    [MethodImpl(Apart)]
    static void Note(Vector512<float> value)
    {
        for (int i = 0; i < Vector512<float>.Count; i++)
            Note(value[i]);
    }

    [MethodImpl(Apart)]
    static void Note(Vector512<double> value)
    {
        for (int i = 0; i < Vector512<double>.Count; i++)
            Note(value[i]);
    }

    static bool Begin(string name, bool isSupported)
    {
        Console.WriteLine($"{name} {isSupported}");
        return isSupported;
    }

    [MethodImpl(Apart)]
    static void Run(string label, Action body)
    {
        (state, hash) = (1, 0);
        for (int i = 0; i < MemorySize / sizeof(long); i++)
            block[i] = (long)Bits();
        for (int round = 0; round < Rounds; round++)
        {
            try
            {
                body();
            }
            catch (Exception failure) when (failure is ArithmeticException or ArgumentOutOfRangeException)
            {
                Note(failure.GetType().Name.Length);
            }
            Note(*(Vector512<byte>*)(Memory - 16));
            Note(*(Vector128<byte>*)(Memory + 48));
        }
        Console.WriteLine($"{label} {hash:x}");
    }

    static void Main() => RunAll();
}

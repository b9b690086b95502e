// Math, atomics, saturation and division on one pair of inputs at a time, for every target. As a program it prints the
// table that they must reproduce: a line for each pair, with the inputs and then the results.
using System;
using System.Buffers.Binary;
using System.Linq;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using Monocc;

ref struct Results(Span<long> values)
{
    readonly Span<long> values = values;
    public int Count;

    public void Add<T>(T value) where T : IBinaryInteger<T> => values[Count++] = long.CreateTruncating(value);

    // Processors differ in the sign and payload of a NaN.
    public void Add(double value)
    {
        long bits = BitConverter.DoubleToInt64Bits(value);
        Add((bits & long.MaxValue) > 0x7FF0_0000_0000_0000 ? -1 : bits);
    }

    public void Add<T>(Vector128<T> lanes)
    {
        Add(lanes.AsInt64()[0]);
        Add(lanes.AsInt64()[1]);
    }
}

record struct Pair(long Left, int Right);

static unsafe class Operations
{
    const int Capacity = 384;

    static ReadOnlySpan<short> Squares => [0, 1, 4, 9, 16, 25, 36, -49];

    static void Integers<T>(ref Results results, long left, long right) where T : unmanaged, IBinaryInteger<T>, IMinMaxValue<T>
    {
        T a = T.CreateTruncating(left), b = T.CreateTruncating(right);
        results.Add(Saturating.Add(a, b));
        results.Add(Saturating.Subtract(a, b));
        bool throws = b == T.Zero || (sizeof(T) >= 4 && T.IsNegative(a) && a == T.MinValue && b == T.AllBitsSet);
        T divisor = throws ? T.One : b;
        results.Add(a / divisor);
        results.Add(a % divisor);
        results.Add(Vector128.Create(a).WithElement(1, b >>> 1) / Vector128.Create(divisor));
        results.Add(Vector128.AddSaturate(Vector128.Create(a), Vector128.Create(b)));
        results.Add(Vector128.SubtractSaturate(Vector128.Create(a), Vector128.Create(b)));
    }

    static void Atomics<T>(ref Results results, ref long word, long left, long right) where T : unmanaged, IBinaryInteger<T>
    {
        word = left;
        // The last part of the word: the rest must not change.
        ref T cell = ref Unsafe.Add(ref Unsafe.As<long, T>(ref word), sizeof(long) / sizeof(T) - 1);
        T a = T.CreateTruncating(left), b = T.CreateTruncating(right);
        results.Add(Atomic.FetchAdd(ref cell, a, MemoryOrder.Relaxed));
        results.Add(Atomic.FetchMin(ref cell, b, MemoryOrder.Acquire));
        results.Add(Atomic.FetchSub(ref cell, a, MemoryOrder.Release));
        results.Add(Atomic.FetchMax(ref cell, b, MemoryOrder.AcquireRelease));
        results.Add(Atomic.FetchXor(ref cell, a));
        results.Add(Atomic.FetchAnd(ref cell, b));
        results.Add(Atomic.FetchOr(ref cell, a >> 3));
        results.Add(word);
    }

    static void WideAtomics(ref Results results, ref long word, long a, long b)
    {
        Atomics<int>(ref results, ref word, a, b);
        Atomics<uint>(ref results, ref word, a, b);
        Atomics<long>(ref results, ref word, a, b);
        Atomics<ulong>(ref results, ref word, a, b);
    }

    static void Reals(ref Results results, double x, double y)
    {
        results.Add(x / y);
        results.Add(x * y + x);
        results.Add(Math.FusedMultiplyAdd(x, y, x));
        results.Add(Math.Sqrt(x));
        results.Add(Math.Min(x, y));
        results.Add(Math.Max(x, y));
        results.Add(double.MinNumber(x, y));
        results.Add(Math.Round(x));
        results.Add(Math.Round(x, MidpointRounding.AwayFromZero));
        results.Add(Math.Floor(x));
        results.Add(Math.Ceiling(x));
        results.Add(Math.Truncate(x));
        results.Add(Math.CopySign(Math.Abs(x), double.IsNaN(y) ? 1 : y));
        results.Add((double)MathF.Max((float)x, (float)y));
        results.Add((double)MathF.Round((float)x));
        results.Add((double)MathF.Sqrt((float)x));
        results.Add((int)x);
        results.Add((uint)x);
        results.Add((long)x);
        results.Add((ulong)x);
        results.Add((long)(float)x);
        results.Add((int)(float)x);
    }

    static void Everywhere(ref Results results, long a, long b)
    {
        Integers<sbyte>(ref results, a, b);
        Integers<byte>(ref results, a, b);
        Integers<short>(ref results, a, b);
        Integers<ushort>(ref results, a, b);
        Integers<int>(ref results, a, b);
        Integers<uint>(ref results, a, b);
        Integers<long>(ref results, a, b);
        Integers<ulong>(ref results, a, b);
        Reals(ref results, BitConverter.Int64BitsToDouble(a), BitConverter.Int64BitsToDouble(b));
        results.Add((double)a);
        results.Add((double)(ulong)a);
        results.Add(Math.BigMul(a, b, out long low) ^ low);
        results.Add(BitOperations.PopCount((ulong)a) + 100 * BitOperations.LeadingZeroCount((uint)a));
        results.Add(BitOperations.TrailingZeroCount(a));
        results.Add(BitOperations.RotateLeft((ulong)a, (int)b));
        results.Add(BinaryPrimitives.ReverseEndianness(a));
        results.Add(checked((int)(a >> 49) * (int)(b >> 49) + (int)(a >> 34) - (int)(b >> 34)));
        results.Add(checked((a >> 2) + (b >> 2) - (a >> 40) * (b >> 40)));
        results.Add(Vector128.Create(a, b).AsInt32().ExtractMostSignificantBits());
        results.Add(new Pair(a, (int)a) == new Pair(b, (int)b) ? 1 : 0);
        results.Add(Squares[(int)(a & 7)]);
        Span<int> scratch = stackalloc int[8];
        scratch[(int)(a & 7)] = (int)b;
        results.Add(scratch[(int)(b & 7)]);
    }

    static int OnProcessor(long a, long b, Span<long> values)
    {
        var results = new Results(values);
        Everywhere(ref results, a, b);
        WideAtomics(ref results, ref values[^1], a, b);
        Atomics<sbyte>(ref results, ref values[^1], a, b);
        Atomics<byte>(ref results, ref values[^1], a, b);
        Atomics<short>(ref results, ref values[^1], a, b);
        Atomics<ushort>(ref results, ref values[^1], a, b);
        results.Add(BitConverter.Int64BitsToDouble(a) % BitConverter.Int64BitsToDouble(b));
        return results.Count;
    }

    // The last bits of these are the library's own choice.
    static int Approximately(long a, long b, Span<long> values)
    {
        var results = new Results(values);
        double x = BitConverter.Int64BitsToDouble(a), y = BitConverter.Int64BitsToDouble(b);
        foreach (double value in (ReadOnlySpan<double>)[Math.Sin(x), Math.Cos(x), Math.Tan(x), Math.Asin(x), Math.Atan2(x, y),
            Math.Tanh(x), Math.Exp(x), Math.Log(x), Math.Log2(x), Math.Log10(x), Math.Pow(x, y), Math.Cbrt(x), Math.Asinh(x)])
            results.Add(value);
        return results.Count;
    }

    [UnmanagedCallersOnly(EntryPoint = "exact")]
    static int Exact(long a, long b, long* values) => OnProcessor(a, b, new(values, Capacity));

    [UnmanagedCallersOnly(EntryPoint = "approximate")]
    static int Approximate(long a, long b, long* values) => Approximately(a, b, new(values, Capacity));

    /// <summary>One work-item for each pair. The last element of its results is their number.</summary>
    [Kernel]
    static void OnDevice(Global<long> inputs, Global<long> outputs, Local<long> shared)
    {
        int item = WorkItem.GlobalId();
        long a = inputs[2 * item], b = inputs[2 * item + 1];
        Span<long> values = outputs.AsSpan().Slice(item * Capacity, Capacity);
        var results = new Results(values);
        Everywhere(ref results, a, b);
        WideAtomics(ref results, ref values[^1], a, b);
        WideAtomics(ref results, ref shared[WorkItem.LocalId()], a, b);
        values[^1] = results.Count;
    }

    [Kernel]
    static void ThroughGenericReference(Global<long> inputs, Global<long> outputs, Local<long> shared)
    {
        int item = WorkItem.GlobalId();
        long a = inputs[2 * item], b = inputs[2 * item + 1];
        Span<long> values = outputs.AsSpan().Slice(item * Capacity, Capacity);
        var results = new Results(values);
        WideAtomics(ref results, ref a < b ? ref values[^1] : ref shared[WorkItem.LocalId()], a, b);
        values[^1] = results.Count;
    }

    [Kernel]
    static void Positions(Global<long> inputs, Global<long> outputs, Local<long> shared)
    {
        int item = WorkItem.GlobalId(0) + WorkItem.GlobalSize(0) * (WorkItem.GlobalId(1) + WorkItem.GlobalSize(1) * WorkItem.GlobalId(2));
        Span<long> values = outputs.AsSpan().Slice(item * Capacity, Capacity);
        var results = new Results(values);
        for (int dimension = 0; dimension < shared.Length; dimension++)
        {
            results.Add(WorkItem.LocalId(dimension) + 100 * WorkItem.GroupId(dimension));
            results.Add(WorkItem.GroupSize(dimension) + 100 * WorkItem.GroupCount(dimension));
        }
        values[^1] = results.Count;
    }

    static long[] Edges() =>
    [
        0, 1, -1, 2, -7, 127, -128, 255, 32767, -32768, int.MaxValue, int.MinValue, uint.MaxValue, long.MaxValue, long.MinValue,
        0x0123_4567_89AB_CDEF,
        .. new[] { 0.5, -0.5, 2.5, -3.5, 0.49999999999999994, 3e9, -3e9, 1e19, 1e300, double.PositiveInfinity,
            double.NegativeInfinity, 4503599627370497 }.Select(BitConverter.DoubleToInt64Bits),
    ];

    static void Main(string[] arguments)
    {
        long[] inputs = [.. Edges().SelectMany(a => Edges().SelectMany(b => new[] { a, b }))];
        int pairs = inputs.Length / 2;
        var outputs = new long[pairs * Capacity];
        fixed (long* from = inputs, to = outputs, scratch = new long[4])
        {
            Global<long> input = new(from, inputs.Length), output = new(to, outputs.Length);
            Local<long> shared = new(scratch, 4);
            if (arguments[0] == nameof(OnDevice))
                Grid.Run(pairs / 4, 4, () => OnDevice(input, output, shared));
            else if (arguments[0] == nameof(ThroughGenericReference))
                Grid.Run(pairs / 4, 4, () => ThroughGenericReference(input, output, shared));
            else if (arguments[0] == nameof(Positions))
                Grid.Run([7, 2, 7], [4, 2, 1], () => Positions(input, output, shared));
        }
        for (int i = 0; i < pairs; i++)
        {
            long a = inputs[2 * i], b = inputs[2 * i + 1];
            Span<long> values = outputs.AsSpan(i * Capacity, Capacity);
            int count = arguments[0] switch
            {
                "exact" => OnProcessor(a, b, values),
                "approximate" => Approximately(a, b, values),
                _ => (int)values[^1],
            };
            Console.WriteLine($"{a} {b} {string.Join(' ', values[..count].ToArray())}");
        }
    }
}

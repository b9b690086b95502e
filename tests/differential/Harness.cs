// What every generated program uses. A program's result is a hash of the values that it logs.
static class Harness
{
    static ulong hash;
    static bool traces;

    // The arguments may be "from SEED", to leave out earlier programs, or "trace SEED", to print what one logs.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static unsafe void Run(string[] arguments, int seed, delegate*<void> round, delegate*<void> finish)
    {
        traces = arguments is ["trace", _];
        if (arguments is [_, string chosen] && (traces ? seed != int.Parse(chosen) : seed < int.Parse(chosen)))
            return;

        hash = 0;
        for (int i = 0; i < 4; i++)
        {
            try
            {
                (i < 3 ? round : finish)();
            }
            catch (Exception exception)
            {
                Log(exception, line: 0);
            }
        }
        Console.WriteLine($"{seed} {hash:x}");
    }

    static void AddToHash(long value) => hash = BitOperations.RotateLeft(hash ^ (ulong)value, 27) * 0x9E3779B97F4A7C15 + 1;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Hide<T>(T value) => value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Log(long value, [CallerLineNumber] int line = 0)
    {
        AddToHash(value);
        if (traces)
            Console.WriteLine($"line {line}: {value:x}");
    }

    public static void Log(ulong value, [CallerLineNumber] int line = 0) => Log((long)value, line);

    public static void Log(bool value, [CallerLineNumber] int line = 0) => Log(value ? 1L : 0L, line);

    // Nothing specifies the sign or the payload of a NaN.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Log(double value, [CallerLineNumber] int line = 0) =>
        Log(double.IsNaN(value) ? -1 : BitConverter.DoubleToInt64Bits(value), line);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Log(Exception exception, [CallerLineNumber] int line = 0)
    {
        string name = exception.GetType().Name;
        foreach (char letter in name)
            AddToHash(letter);
        if (traces)
            Console.WriteLine($"line {line}: {name}");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Log(IShape? shape) => shape?.Dump();

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void LogShapes<T>(T[]? shapes) where T : IShape
    {
        foreach (T shape in shapes ?? [])
            shape.Dump();
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void LogNumbers<T>(ReadOnlySpan<T> numbers, [CallerLineNumber] int line = 0) where T : INumberBase<T>
    {
        foreach (T number in numbers)
        {
            if (number is float or double)
                Log(double.CreateTruncating(number), line);
            else
                Log(long.CreateTruncating(number), line);
        }
    }

    // Numbers of every magnitude.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T[] Numbers<T>(int count, long state) where T : INumberBase<T>
    {
        var numbers = new T[count];
        for (int i = 0; i < count; i++)
        {
            state = state * 6364136223846793005 + 1442695040888963407;
            numbers[i] = T.CreateTruncating(state >> (int)(state >> 40));
            if (numbers[i] is float or double)
                numbers[i] /= T.CreateTruncating(10);
        }
        return numbers;
    }
}

interface IShape
{
    void Dump();
}

sealed class Thrown : Exception;

[InlineArray(8)]
struct Eight<T>
{
    T first;
}

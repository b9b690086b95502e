// What every generated program uses. A program's result is a hash of the values that it logs.
static class Harness
{
    static ulong hash;
    static bool traces;

    public static void Run(string[] arguments, int seed, Action program)
    {
        traces = arguments.Length > 0;
        hash = 0;
        program();
        Console.WriteLine($"{seed} {hash:x}");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static T Hide<T>(T value) => value;

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static void Log(long value, [CallerLineNumber] int line = 0)
    {
        hash = BitOperations.RotateLeft(hash ^ (ulong)value, 27) * 0x9E3779B97F4A7C15 + 1;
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
        foreach (char letter in exception.GetType().Name)
            Log(letter, line);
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
    int Mix(int x);
    void Dump();
}

sealed class Thrown : Exception;

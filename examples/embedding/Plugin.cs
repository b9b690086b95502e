// What host.c and host.cpp call. Build it as a library: docs/embedding.md has the commands.
using System;

public static class Statistics
{
    public static unsafe double Mean(double* values, int count)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(count);
        double sum = 0;
        foreach (double value in new ReadOnlySpan<double>(values, count))
            sum += value;
        return sum / count;
    }

    public static void Report(double mean) => Console.WriteLine($"the mean is {mean:F2}");
}

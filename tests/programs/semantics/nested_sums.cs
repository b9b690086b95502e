// Sums that are computed for several rounds of an outer loop at once: with every count of rounds, with results that land in the
// input, with rows that are missing or short, and with loops that end early.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

sealed class Link(float[] row, Link next)
{
    public readonly float[] Row = row;
    public readonly Link Next = next;
}

static class Program
{
    const int Terms = 40;

    [MethodImpl(NoInlining)]
    static void Jagged(float[][] rows, float[] x, float[] y, int count)
    {
        for (int i = 0; i < count; i++)
        {
            float sum = 0;
            for (int j = 0; j < x.Length; j++) sum += rows[i][j] * x[j];
            y[i] = sum;
        }
    }

    [MethodImpl(NoInlining)]
    static void Filter(ReadOnlySpan<float> signal, ReadOnlySpan<float> taps, Span<float> output)
    {
        for (int i = 0; i < output.Length; i++)
        {
            float sum = 0;
            for (int j = 0; j < taps.Length; j++) sum += signal[i + j] * taps[j];
            output[i] = sum;
        }
    }

    [MethodImpl(NoInlining)]
    static void Product(float[] a, float[] b, float[] c, int n)
    {
        for (int i = 0; i < n; i++)
            for (int j = 0; j < n; j++)
            {
                float sum = 0;
                for (int k = 0; k < n; k++) sum += a[i * n + k] * b[k * n + j];
                c[i * n + j] = sum;
            }
    }

    [MethodImpl(NoInlining)]
    static void BackwardsAfterStore(float[] a, float[] marks, int from, int terms, int count)
    {
        for (int i = 0; i < count; i++)
        {
            marks[from + i] = i;
            float sum = i;
            for (int j = terms - 1; j >= 0; j--) sum += a[j] * (i + 0.1f);
            if (sum > 3) marks[0] = sum;
        }
    }

    [MethodImpl(NoInlining)]
    static int UntilLarge(float[][] rows, int terms, float limit)
    {
        for (int i = 0; ; i++)
        {
            float[] row = rows[i];
            float sum = 0;
            for (int j = 0; j < terms; j++) sum += row[j];
            if (sum > limit) return i;
        }
    }

    [MethodImpl(NoInlining)]
    static void Chain(Link link, float[] y)
    {
        for (int i = 0; link != null; link = link.Next)
        {
            float sum = 0;
            foreach (float term in link.Row) sum += term / 3;
            y[i++] = sum;
        }
    }

    static float[] Numbers(int count, int seed) => [.. Enumerable.Range(seed, count).Select(i => (i * 37 % 101 - 45) / 97f)];
    static float[][] Rows(int count) => [.. Enumerable.Range(0, count).Select(i => Numbers(Terms, 7 * i))];

    static void Show(string name, int cases, Func<int, float[]> make, Action<int, float[]> run)
    {
        long hash = 0;
        int faults = 0;
        for (int i = 0; i < cases; i++)
        {
            float[] output = make(i);
            try { run(i, output); }
            catch (SystemException problem) { faults += problem is NullReferenceException ? 100 : 1; }
            hash = output.Aggregate(hash, (sum, value) => sum * 31 + (float.IsNaN(value) ? 1 : BitConverter.SingleToInt32Bits(value)));
        }
        Console.WriteLine($"{name}: {hash:x} {faults}");
    }

    static float[][] With(float[][] rows, int index, float[] row)
    {
        rows[index] = row;
        return rows;
    }

    static void Main()
    {
        float[] x = Numbers(Terms, 3);
        Show("rounds", 11, _ => new float[10], (i, y) => Jagged(Rows(10), x, y, i));
        Show("few rows", 10, _ => new float[10], (i, y) => Jagged(Rows(i), x, y, 10));
        Show("short output", 10, i => new float[i], (_, y) => Jagged(Rows(10), x, y, 10));
        Show("missing row", 10, _ => new float[10], (i, y) => Jagged(With(Rows(10), i, null), x, y, 10));
        Show("short row", 10, _ => new float[10], (i, y) => Jagged(With(Rows(10), i, Numbers(Terms - 1, i)), x, y, 10));
        Show("into a row", 10, i => Numbers(Terms, i), (i, y) => Jagged(With(Rows(10), i, y), x, y, 10));
        Show("into the vector", 1, i => Numbers(Terms, i), (_, y) => Jagged(Rows(10), y, y, 10));
        Show("overlapping", 110, _ => Numbers(130, 1), (i, y) => Filter(y.AsSpan(30), x, y.AsSpan(i, 14)));
        Show("short signal", 14, _ => new float[12], (i, y) => Filter(Numbers(Terms + i - 1, 2), x, y));
        Show("product", 7, _ => new float[35 * 35], (i, y) => Product(Numbers(1300, 1), Numbers(1300, 2), y, 30 + i));
        Show("in place", 2, _ => Numbers(1225, 4),
             (i, y) => Product(i == 0 ? y : Numbers(1225, 1), i == 1 ? y : Numbers(1225, 2), y, 35));
        Show("stores first", 50, _ => Numbers(55, 5), (i, y) => BackwardsAfterStore(y, y, i, Terms, 9));
        Show("stores apart", 4, _ => new float[10], (i, y) => BackwardsAfterStore(x, y, i, Terms, 9));
        Show("until large", 12, _ => new float[1], (i, y) => y[0] = UntilLarge(With(Rows(10), 8, null), Terms, 1.5f + i / 8f));
        Show("chain", 10, _ => new float[8],
             (i, y) => Chain(With(Rows(10), i, Numbers(50, i)).Aggregate((Link)null, (next, row) => new(row, next)), y));
    }
}

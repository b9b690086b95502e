// Rows that are updated for several rounds of an outer loop at once: with every count of rounds, with inputs that lie in the row,
// with rows that are missing or short, and with loops that end early.
using System;
using System.Linq;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    const int Width = 67, MostRounds = 14;

    [MethodImpl(NoInlining)]
    static void Combine(float[] row, float[] factors, float[][] rows, int count)
    {
        for (int k = 0; k < count; k++)
        {
            float factor = factors[k];
            float[] other = rows[k];
            for (int j = 0; j < row.Length; j++) row[j] += factor * other[j];
        }
    }

    [MethodImpl(NoInlining)]
    static void Convolve(Span<float> output, ReadOnlySpan<float> signal, ReadOnlySpan<float> taps)
    {
        for (int k = 0; k < taps.Length; k++)
            for (int j = 0; j < output.Length; j++) output[j] += taps[k] * signal[j + k];
    }

    [MethodImpl(NoInlining)]
    static void Product(float[] a, float[] b, float[] c, int n)
    {
        for (int i = 0; i < n; i++)
            for (int k = 0; k < n; k++)
                for (int j = 0; j < n; j++) c[i * n + j] += a[i * n + k] * b[k * n + j];
    }

    [MethodImpl(NoInlining)]
    static int DecayUntil(float[] row, float[] losses, float[] watched, int place, int count)
    {
        int k = 0;
        for (float scale = 0.1f; k < count; k++, scale += 0.01f)
        {
            for (int j = row.Length - 1; j >= 0; j--) row[j] -= scale * losses[j] + j * 0.0001f;
            if (watched[place] < 0.2f) break;
        }
        return k;
    }

    [MethodImpl(NoInlining)]
    static void Mix(byte[] row, byte[] table, int from, int step, int count)
    {
        for (int k = 0; k < count; k++)
            for (int j = 0; j < Width; j++) row[j] += (byte)(3 * table[from + k * step + j]);
    }

    [MethodImpl(NoInlining)]
    static void ColumnMaxima(int[] most, int[][] rows)
    {
        foreach (int[] row in rows)
            for (int j = 0; j < row.Length; j++) most[j] = Math.Max(most[j], row[j]);
    }

    static float[] Reals(int length, int seed) => [.. Enumerable.Range(seed, length).Select(i => i * 7919 % 101 / 103f)];

    static uint hash;

    static void Note(Array results, Action run)
    {
        try
        {
            run();
        }
        catch (Exception problem) when (problem is IndexOutOfRangeException or NullReferenceException)
        {
            hash = hash * 31 + (uint)problem.GetType().Name.Length;
        }
        for (int i = 0; i < Buffer.ByteLength(results); i++) hash = hash * 31 + Buffer.GetByte(results, i);
    }

    static void ForEachCount(string name, int places, Action<int, int> test)
    {
        hash = 0;
        for (int count = 0; count <= MostRounds; count++)
            for (int place = 0; place < places; place++) test(count, place);
        Console.WriteLine($"{name}: {hash}");
    }

    static void CombineWith(string name, Func<float[], float[]> oddRow) => ForEachCount(name, MostRounds + 1, (count, place) =>
    {
        float[] row = Reals(Width, 1);
        float[][] rows = [.. Enumerable.Range(0, MostRounds).Select(k => k == place ? oddRow(row) : Reals(Width, k + 2))];
        Note(row, () => Combine(row, Reals(MostRounds, 5), rows, count));
    });

    static void Main()
    {
        CombineWith("a missing row", row => null);
        CombineWith("a short row", row => Reals(Width - 1, 0));
        CombineWith("the row itself", row => row);
        ForEachCount("factors in the row, or too few", MostRounds, (count, place) =>
        {
            float[] row = Reals(Width, 1);
            float[][] rows = [.. Enumerable.Range(2, MostRounds).Select(k => Reals(Width, k))];
            Note(row, () => Combine(row, place == 0 ? row : Reals(place, 5), rows, count));
        });
        ForEachCount("a signal that overlaps", 3 * Width, (count, place) =>
        {
            float[] all = Reals(5 * Width, 1);
            Note(all, () => Convolve(all.AsSpan(Width + MostRounds, Width), all.AsSpan(place), Reals(count, 3)));
        });
        ForEachCount("taps that overlap", 3 * Width, (count, place) =>
        {
            float[] all = Reals(5 * Width, 1);
            Note(all, () => Convolve(all.AsSpan(Width, Width), Reals(Width + 9, 3), all.AsSpan(place, count)));
        });
        ForEachCount("products, some in place", 3, (count, place) =>
        {
            int n = 60 + count;
            float[] a = [.. Reals(n * n, 1).Select(x => x / 256)], b = [.. Reals(n * n, 2).Select(x => x / 256)];
            float[] c = place == 0 ? a : place == 1 ? b : new float[n * n];
            Note(c, () => Product(a, b, c, n));
        });
        ForEachCount("until an element is small", 2 * Width + 2, (count, place) =>
        {
            float[] row = Reals(Width, 1);
            Note(row, () => hash += (uint)DecayUntil(row, Reals(Width, 9), place % 2 == 0 ? row : Reals(Width, 2), place / 2, count));
        });
        ForEachCount("bytes", 4 * Width, (count, place) =>
        {
            byte[] table = [.. Reals(8 * Width, 1).Select(x => (byte)(x * 255))], row = place % 2 == 0 ? table : new byte[Width];
            Note(row, () => Mix(row, table, place, place % 5 * 9 - 18, count));
        });
        ForEachCount("rows of several lengths", MostRounds, (count, place) =>
        {
            int[] Row(int k) => [.. Reals(k == place ? Width + count % 3 - 1 : Width, k).Select(x => (int)(x * 50))];
            int[] most = new int[Width];
            Note(most, () => ColumnMaxima(most, [.. Enumerable.Range(0, count).Select(Row)]));
        });
    }
}

// Lengths, elements, and their null and bounds checks.
static class Arrays
{
    static int Length(int[] items) => items.Length;
    static int Read(int[] items, int index) => items[index];
    static void Write(double[] items, int index, double value) => items[index] = value;
}

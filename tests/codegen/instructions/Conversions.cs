// A real saturates when it becomes an integer, unless the conversion is checked.
static class Conversions
{
    static sbyte Narrow(long value) => (sbyte)value;
    static long Widen(uint value) => value;
    static double ToReal(ulong value) => value;
    static int Saturate(double value) => (int)value;
    static byte CheckedInteger(int value) => checked((byte)value);
    static int CheckedReal(double value) => checked((int)value);
}

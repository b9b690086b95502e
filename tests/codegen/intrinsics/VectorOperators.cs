// The portable vectors' operators. A Vector512 is passed in memory.
static class VectorOperators
{
    static Vector128<int> Add(Vector128<int> a, Vector128<int> b) => a + b;
    static Vector256<float> Multiply(Vector256<float> a, Vector256<float> b) => a * b;
    static Vector<long> Natural(Vector<long> a, Vector<long> b) => a ^ b;
    static Vector512<int> Wide(Vector512<int> a, Vector512<int> b) => a - b;
}

// The portable vectors' functions.
static class VectorFunctions
{
    static Vector128<int> Broadcast(int x) => Vector128.Create(x);
    static Vector128<int> Equal(Vector128<int> a, Vector128<int> b) => Vector128.Equals(a, b);
    static uint Signs(Vector128<byte> a) => a.ExtractMostSignificantBits();
    static Vector256<double> Min(Vector256<double> a, Vector256<double> b) => Vector256.Min(a, b);
    static Vector128<byte> Shuffle(Vector128<byte> a, Vector128<byte> order) => Vector128.ShuffleNative(a, order);
    static Vector2 Narrow(Vector128<float> a) => a.AsVector2();
}

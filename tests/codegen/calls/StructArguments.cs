// A small struct travels in registers. A large one goes by address, and a result's address comes last.
static class StructArguments
{
    static void Small(Pair pair) => Opaque.Use(pair);
    static void InMemory(Large large) => Opaque.Use(large);
    static Large Result(long first) => new() { A = first };
    static void Vector(Vector256<float> lanes) => Opaque.Use(lanes);
}

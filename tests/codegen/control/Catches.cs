// A landing pad lists its handlers' types.
static class Catches
{
    class Failure : Exception { }

    static int Catch()
    {
        try { return Opaque.Number(); }
        catch (Failure failure) { Opaque.Use(failure); return 0; }
    }

    static int Rethrow()
    {
        try { return Opaque.Number(); }
        catch { throw; }
    }
}

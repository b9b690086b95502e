// A filter is a function of its own, and shares a record of locals with its method.
static class Filters
{
    static int Run(int limit)
    {
        try { return Opaque.Number(); }
        catch when (limit > 0) { return limit; }
    }
}

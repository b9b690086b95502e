// An instrumented method counts its entries and each way out of a branch.
// options: --profile-generate
static class Profiling
{
    static void Run(bool flag)
    {
        if (flag)
            Opaque.Use(1);
    }
}

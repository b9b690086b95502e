// A finally block runs on both ways out, and the unwinding then goes on.
static class Finally
{
    static int Run()
    {
        try { return Opaque.Number(); }
        finally { Opaque.Use(0); }
    }
}

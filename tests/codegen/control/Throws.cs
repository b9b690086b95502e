// A throw does not return, and two throws are not merged.
static class Throws
{
    static void Either(bool first, Exception a, Exception b)
    {
        if (first)
            throw a;
        throw b;
    }
}

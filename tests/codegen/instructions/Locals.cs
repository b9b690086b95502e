// A local is a value unless its address is taken. Locals start as zero.
static class Locals
{
    static int InRegister(int x)
    {
        int doubled = x + x;
        return doubled * doubled;
    }

    static int InMemory()
    {
        int local = 1;
        Opaque.Change(ref local);
        return local;
    }
}

// A managed pointer is called as a method is, and an unmanaged one as a C function.
static unsafe class FunctionPointers
{
    static int Managed(delegate*<int, int> target) => target(1);
    static int Unmanaged(delegate* unmanaged<int, int> target) => target(1);
    static delegate*<int> Address() => &Opaque.Number;
}

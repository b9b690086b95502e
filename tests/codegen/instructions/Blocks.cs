// Blocks of bytes.
static unsafe class Blocks
{
    static void Copy(byte* to, byte* from, uint size) => Unsafe.CopyBlock(to, from, size);
    static void Fill(byte* to, uint size) => Unsafe.InitBlock(to, 7, size);

    static void OnStack(int size)
    {
        byte* block = stackalloc byte[size];
        Opaque.Change(ref *block);
    }
}

// Objects too small to start a collection do so by the native memory that they declare.
using System;

for (int i = 0; i < 2000 && Buffer.Freed == 0; i++)
{
    new Buffer();
    System.Threading.Thread.Sleep(2); // The collection may be one in the background.
}
Console.WriteLine(Buffer.Freed > 0 ? "some were freed" : "none was freed");

class Buffer
{
    const long Size = 16 << 20;
    public static volatile int Freed;

    public Buffer() => GC.AddMemoryPressure(Size);

    ~Buffer()
    {
        GC.RemoveMemoryPressure(Size);
        Freed++;
    }
}

// With SkipLocalsInit a variable starts with any value, and a program may branch on it as long as the result is the same.
using System;
using System.Runtime.CompilerServices;

[module: SkipLocalsInit]

static unsafe class Program
{
    struct Options { public int Mode, Level; public fixed long Rest[20]; }

    static int calls;

    [MethodImpl(MethodImplOptions.NoInlining)] static void Count() => calls++;
    [MethodImpl(MethodImplOptions.NoInlining)] static void CountToo() => calls++;

    static void Resolve(Options* options)
    {
        if (options->Mode != 0)
            Count();
        else
            CountToo();
    }

    static void Main()
    {
        Options local;
        Options* block = stackalloc Options[1];
        for (int i = 0; i < 3; i++)
        {
            Resolve(&local);
            Resolve(block);
        }
        Console.WriteLine(calls);
    }
}

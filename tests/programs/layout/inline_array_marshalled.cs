// modes: -O0 jit
// An inline array of bool has a native layout: four bytes for each element.
using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

[InlineArray(2)] struct Two { bool first; }

static class Program
{
    static void Main() => Console.WriteLine(Marshal.SizeOf<Two>());
}

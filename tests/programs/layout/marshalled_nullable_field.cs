// modes: -O0 jit
// A nullable field is marshalled as a four-byte flag and its value.
using System;
using System.Runtime.InteropServices;

struct Reading { public int? Value; }

static class Program
{
    static void Main() => Console.WriteLine(Marshal.SizeOf<Reading>());
}

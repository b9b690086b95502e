// Which assemblies are loaded depends on when a runtime needs them, but each one whose code has run must be listed, once.
using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Numerics;
using System.Reflection;
using System.Runtime.Loader;
using System.Text.RegularExpressions;

static class Program
{
    static void Main()
    {
        Console.WriteLine(BigInteger.Pow(3, 50) + new ConcurrentBag<int>([1, 2]).Sum() + Regex.Escape("."));
        Assembly[] loaded = AppDomain.CurrentDomain.GetAssemblies();
        string[] names = [.. loaded.Select(assembly => assembly.GetName().Name)];
        foreach (string name in new[] { "System.Private.CoreLib", "loaded_assemblies", "System.Runtime", "System.Console", "System.Linq",
                     "System.Runtime.Numerics", "System.Collections.Concurrent", "System.Text.RegularExpressions", "System.Threading",
                     "System.Net.Mail", "Monocc.Runtime" })
            Console.WriteLine($"{name} {names.Count(found => found == name)}");
        Console.WriteLine($"{names[0]} {names[1]}");
        Console.WriteLine(loaded.SequenceEqual(AssemblyLoadContext.Default.Assemblies.Take(loaded.Length)));
        Console.WriteLine(loaded.Single(assembly => assembly == Assembly.GetEntryAssembly()).GetTypes().Contains(typeof(Program)));
    }
}

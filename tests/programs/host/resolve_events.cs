// The order of the resolve events, what each is told, and what becomes of their exceptions.
// modes: jit jit record uses
using System;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

sealed class Context() : AssemblyLoadContext("own")
{
    protected override Assembly Load(AssemblyName name) => Program.Heard("Load", name.FullName);
}

static class Program
{
    static readonly Assembly Self = typeof(Program).Assembly;
    static string answering;
    static Func<Assembly> answer;

    [DllImport("absent", EntryPoint = "abs")] static extern int First(int value);
    [DllImport("absent", EntryPoint = "abs")] static extern int Second(int value);
    [DllImport("absent", EntryPoint = "abs"), DefaultDllImportSearchPaths(DllImportSearchPath.SafeDirectories)] static extern int Third(int value);

    internal static Assembly Heard(string source, string text)
    {
        Console.WriteLine($"  {source}: {text}");
        return source == answering ? answer() : null;
    }

    static Assembly Heard(string source, ResolveEventArgs e) => Heard(source, $"{e.Name} for {e.RequestingAssembly?.GetName().Name}");

    static void Show(string label, Func<object> probe, string source = null, Func<Assembly> reply = null)
    {
        (answering, answer) = (source, reply);
        Console.WriteLine(label);
        try
        {
            object result = probe();
            Console.WriteLine($"  = {(result as Assembly)?.GetName().Name ?? result ?? "null"}");
        }
        catch (Exception e)
        {
            Console.WriteLine($"  {e.GetType().Name} {e.HResult:X} of {e.InnerException?.GetType().Name}");
            if (e is FileNotFoundException or FileLoadException)
                Console.WriteLine($"  {(e as FileNotFoundException)?.FileName}{(e as FileLoadException)?.FileName}");
        }
    }

    static void Main()
    {
        var own = new Context();
        own.Resolving += (_, name) => Heard("own Resolving", name.FullName);
        AssemblyLoadContext.Default.Resolving += (_, name) => Heard("Resolving", $"{name.FullName} ({name.Version})");
        AppDomain.CurrentDomain.AssemblyResolve += (_, e) => Heard("AssemblyResolve", e);
        AppDomain.CurrentDomain.TypeResolve += (_, e) => Heard("TypeResolve", e);
        AppDomain.CurrentDomain.ResourceResolve += (_, e) => Heard("ResourceResolve", e);
        AppDomain.CurrentDomain.AssemblyLoad += (_, e) =>
        {
            if (e.LoadedAssembly.GetName().Name is "System.Private.Uri" or "resolve_events")
                Heard("AssemblyLoad", e.LoadedAssembly.GetName().Name);
        };
        Assemblies(own);
        Contents();
        Libraries();
    }

    static void Assemblies(Context own)
    {
        Show("missing", () => Assembly.Load("A"));
        Show("full name", () => Assembly.Load("B, Version=1.2, Culture=neutral, PublicKeyToken=0123456789abcdef"));
        Show("own context", () => own.LoadFromAssemblyName(new("C")));
        Show("own context, framework", () => own.LoadFromAssemblyName(new("System.Runtime")));
        Show("older", () => Assembly.Load("System.Runtime, Version=4.2.0.0"));
        Show("partial version", () => Assembly.Load("System.Runtime, Version=10.0"));
        Show("newer", () => Assembly.Load("System.Runtime, Version=10.0.0.1"));
        Show("redirected", () => Assembly.Load("System.Console, Version=11.0.0.0"), "AssemblyResolve", () => typeof(Console).Assembly);
        Show("other case", () => Assembly.Load("system.runtime"));
        Show("first load", () => Assembly.Load("System.Private.Uri"));
        Show("second load", () => Assembly.Load("System.Private.Uri"));
        Show("itself", () => Assembly.Load("resolve_events"));
        Show("other name", () => Assembly.Load("D"), "AssemblyResolve", () => Self);
        Show("other name, Resolving", () => Assembly.Load("E"), "Resolving", () => Self);
        Show("throws", () => Assembly.Load("F"), "Resolving", () => throw new FormatException());
        Show("throws not found", () => Assembly.Load("G"), "Resolving", () => throw new FileNotFoundException("m", "n"));
        Show("throws not found, late", () => Assembly.Load("H"), "AssemblyResolve", () => throw new FileNotFoundException("m", "n"));
        Show("throws bad image", () => Assembly.Load("I"), "AssemblyResolve", () => throw new BadImageFormatException());
        Show("throws not loaded", () => Assembly.Load("J"), "AssemblyResolve", () => throw new FileLoadException("m", "n"));
        Show("Load throws", () => own.LoadFromAssemblyName(new("K")), "Load", () => throw new FormatException());
        Show("for a type", () => Type.GetType("T, L"));
        Show("for a type, throws", () => Type.GetType("T, M"), "AssemblyResolve", () => throw new FormatException());
        Show("for a type, throws not found", () => Type.GetType("T, N"), "Resolving", () => throw new FileNotFoundException());
    }

    static void Contents()
    {
        Assembly core = typeof(object).Assembly;
        const string strings = "System.Private.CoreLib.Strings.resources";
        Show("type", () => Type.GetType("System.Console"), "TypeResolve", () => typeof(Console).Assembly);
        Show("type, throws", () => Type.GetType("Absent"), "TypeResolve", () => throw new FormatException());
        Show("type of an assembly", () => Self.GetType("Absent"));
        Show("resource", () => Self.GetManifestResourceStream(strings)?.Length > 0, "ResourceResolve", () => core);
        Show("resource, still absent", () => Self.GetManifestResourceStream("absent"), "ResourceResolve", () => core);
        Show("resource, throws", () => Self.GetManifestResourceStream("absent"), "ResourceResolve", () => throw new FormatException());
        Show("resource's place", () => Self.GetManifestResourceInfo(strings) is { } info ? (info.ResourceLocation, info.ReferencedAssembly == core) : null,
             "ResourceResolve", () => core);
    }

    static void Libraries()
    {
        nint libc = NativeLibrary.Load("libc.so.6");
        NativeLibrary.SetDllImportResolver(Self, (name, _, path) => Heard("resolver", $"{name} {path}") == null ? 0 : libc);
        AssemblyLoadContext.Default.ResolvingUnmanagedDll += (assembly, name) => Heard("unmanaged", $"{name} {assembly == Self}") == null ? 0 : libc;
        Show("library", () => First(-1));
        Show("library, throws", () => First(-1), "unmanaged", () => throw new FormatException());
        Show("library, supplied", () => First(-1) + First(-2), "unmanaged", () => Self);
        Show("library, for another method", () => Second(-1));
        Show("library, with a search path", () => Third(-1), "resolver", () => Self);
        Show("by name", () => NativeLibrary.Load("absent", Self, null) == libc, "unmanaged", () => Self);
        Show("by name, tried", () => NativeLibrary.TryLoad("absent", Self, null, out _));
        Show("by path", () => NativeLibrary.TryLoad("absent", out _));
    }
}

// Loading assemblies. A process has one assembly of each name, whatever context loaded it, and none is ever unloaded.
using System;
using System.Collections.Generic;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;

namespace Monocc.Runtime;

static unsafe partial class RuntimeAssemblyPatches
{
    public static RuntimeAssembly? InternalLoad(AssemblyName name, ref StackCrawlMark mark, AssemblyLoadContext? context, RuntimeAssembly? requester, bool throws)
    {
        ArgumentException.ThrowIfNullOrEmpty(name.Name);
        if (context?.ResolveUsingLoad(name) is { } chosen)
            return chosen;
        bool isSatellite = !string.IsNullOrEmpty(name.CultureName) && name.Name.EndsWith(".resources", StringComparison.Ordinal);
        AssemblyRecord* found = Native.monocc_mirror_find_assembly(ref Utf8.Encode(isSatellite ? name.CultureName + "/" + name.Name : name.Name)[0]);
        if (found != null)
            return Assemblies.ObjectOf(found);
        RuntimeAssembly? supplied = context?.ResolveUsingEvent(name) ?? AssemblyLoadContext.Default.ResolveUsingEvent(name) ??
                                    AssemblyLoadContext.OnAssemblyResolve(requester!, name.FullName);
        return supplied != null || !throws ? supplied : throw new FileNotFoundException(
            "Could not load file or assembly '" + name.FullName + "'. The system cannot find the file specified.\n", name.FullName);
    }
}

[Patches("System.Runtime.Loader.AssemblyLoadContext")]
static unsafe class LoadContextPatches
{
    /// <summary>The native side of a context is just the handle to it, and zero for the default one.</summary>
    public static nint InitializeAssemblyLoadContext(nint handle, bool isDefault, bool isCollectible) => isDefault ? 0 : handle;

    public static void PrepareForAssemblyLoadContextRelease(nint context, nint strongHandle) { }
    public static bool IsTracingEnabled() => false;
    public static nint GetLoadContextForAssembly(QCallAssembly assembly) => ((AssemblyRecord*)assembly._assembly)->LoadContext;

    public static Assembly[] GetLoadedAssemblies()
    {
        var assemblies = new List<Assembly>();
        for (AssemblyRecord* next; (next = Native.monocc_mirror_loaded_assembly(assemblies.Count)) != null;)
            assemblies.Add(Assemblies.ObjectOf(next));
        return assemblies.ToArray();
    }

    public static RuntimeAssembly InternalLoadFromPath(AssemblyLoadContext self, string path, string? nativeImage)
    {
        if (!File.Exists(path))
            throw new FileNotFoundException("Could not load file or assembly '" + path + "'. The system cannot find the file specified.\n", path);
        return Load(self, () => (nint)Native.monocc_mirror_load_path(ref Utf8.Encode(path)[0]));
    }

    public static Assembly InternalLoad(AssemblyLoadContext self, ReadOnlySpan<byte> image, ReadOnlySpan<byte> symbols)
    {
        fixed (byte* start = image)
        {
            (nint address, int size) = ((nint)start, image.Length);
            return Load(self, () => (nint)Native.monocc_mirror_load_bytes(address, size));
        }
    }

    static RuntimeAssembly Load(AssemblyLoadContext context, Func<nint> load)
    {
        int before = GetLoadedAssemblies().Length;
        AssemblyRecord* record;
        try
        {
            record = (AssemblyRecord*)load();
        }
        catch (TypeLoadException cause)
        {
            throw new BadImageFormatException(cause.Message);
        }
        RuntimeAssembly assembly = Assemblies.ObjectOf(record);
        if (Array.IndexOf(GetLoadedAssemblies(), assembly) >= before)
        {
            record->LoadContext = context._nativeAssemblyLoadContext == 0 ? 0 : Native.monocc_handle_new(context, GCHandleType.Normal);
            AssemblyLoadContext.OnAssemblyLoad(assembly);
        }
        return assembly;
    }
}

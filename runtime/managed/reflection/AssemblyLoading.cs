// Loading assemblies. A context of the program's own gets its own copy of all but the framework's, and none is ever unloaded.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>Finds an assembly by name, asking the contexts and raising the events in .NET's order.</summary>
static unsafe class AssemblyBinder
{
    /// <summary>Whether any assembly belongs to a context other than the default one.</summary>
    static bool contextsHaveAssemblies;

    /// <summary>The requester matters only if no context is given. If neither is, it is the calling assembly.</summary>
    internal static RuntimeAssembly? Load(AssemblyName wanted, AssemblyLoadContext? context, RuntimeAssembly? requester, bool throws)
    {
        bool isForCaller = context == null;
        if (isForCaller && contextsHaveAssemblies)
            context = AssemblyLoadContext.GetLoadContext(requester ??= AssemblyPatches.CallerOutsideCoreLib(0));
        AssemblyLoadContext? own = context?._nativeAssemblyLoadContext is null or 0 ? null : context;
        if ((own == null ? Find(wanted) : FindIn(own, wanted)) is { } found)
            return found;

        AssemblyName name = Completed(wanted);
        string fullName = DisplayName(name);
        FileNotFoundException? cause = null;
        RuntimeAssembly? supplied =
            Attempt(() => own?.ResolveUsingLoad(name) ?? (own == null ? null : Find(name)) ??
                          AssemblyLoadContext.Default.ResolveUsingEvent(name) ?? own?.ResolveUsingEvent(name), fullName, ref cause) ??
            Attempt(() => AssemblyLoadContext.OnAssemblyResolve(
                requester ?? (isForCaller ? AssemblyPatches.CallerOutsideCoreLib(0) : null!), fullName), fullName, ref cause);
        return supplied != null || !throws ? supplied : throw NotFound(fullName, cause);
    }

    /// <summary>The JIT has come to a reference, or to a TypeBuilder's type, that only the program can supply.</summary>
    static void Supply(AssemblyRecord* record, int token)
    {
        RuntimeAssembly asker = Assemblies.ObjectOf(record);
        try
        {
            if (Tables.TableOf(token) == Table.TypeDef)
            {
                string name = RuntimeAssemblyPatches.FullName(Tables.Of(record), Column.TypeNamespace, Column.TypeName, token);
                AssemblyLoadContext.OnTypeResolve(asker, name);
                return;
            }
            AssemblyName wanted = asker.GetReferencedAssemblies()[Tables.Row(token) - 1];
            if (Load(wanted, AssemblyLoadContext.GetLoadContext(asker), asker, throws: false) is { } found)
                Native.monocc_reflect_bind_token(record, token, (AssemblyRecord*)found.m_assembly, Tables.TokenOf(Table.Assembly, 1));
        }
        catch (Exception)
        {
            // It cannot unwind through the compiler. The code that needs the answer throws when it runs.
        }
    }

    internal static FileNotFoundException NotFound(string name, Exception? cause = null) =>
        new(CouldNotLoad(name, "The system cannot find the file specified.\n"), name, cause);

    internal static string CouldNotLoad(string name, string reason) => "Could not load file or assembly '" + name + "'. " + reason;

    /// <summary>Runs the program's handlers. A missing file lets the search go on, and monocc's own refusals stay in view.</summary>
    static RuntimeAssembly? Attempt(Func<RuntimeAssembly?> step, string name, ref FileNotFoundException? missing)
    {
        try
        {
            return step();
        }
        catch (FileNotFoundException cause)
        {
            missing = cause;
            return null;
        }
        catch (BadImageFormatException cause)
        {
            throw new BadImageFormatException(CouldNotLoad(name, cause.Message), name, cause);
        }
        catch (Exception cause) when (cause is not PlatformNotSupportedException ||
            !cause.Message.StartsWith("monocc", StringComparison.Ordinal))
        {
            throw new FileLoadException(CouldNotLoad(name, cause.Message), name, cause) { HResult = cause.HResult };
        }
    }

    /// <summary>A handler is always told a culture and a key, if only that there are none.</summary>
    static AssemblyName Completed(AssemblyName wanted)
    {
        var name = new AssemblyName { Name = wanted.Name, Version = wanted.Version };
        name.CultureInfo = wanted.CultureInfo ?? CultureInfo.InvariantCulture;
        name.SetPublicKeyToken(wanted.GetPublicKeyToken() ?? []);
        return name;
    }

    /// <summary>CoreCLR's own spelling, in which a version has 65535 for each part that it lacks.</summary>
    static string DisplayName(AssemblyName name) => name.Version is { Revision: < 0 } version
        ? name.FullName.Replace("Version=" + version + ",", "Version=" + version + (version.Build < 0 ? ".65535.65535," : ".65535,"))
        : name.FullName;

    static AssemblyRecord* Named(string name) => Native.monocc_reflect_find_assembly(ref Utf8.Encode(name)[0]);

    /// <summary>The program's or the framework's assembly, unless it is older than the name asks for.</summary>
    static RuntimeAssembly? Find(AssemblyName name)
    {
        AssemblyRecord* found = null;
        if (string.IsNullOrEmpty(name.CultureName))
        {
            found = Named(name.Name!);
            if (found != null && name.Version > new AssemblyName(Utf8.Decode(found->FullName)).Version)
                return null;
        }
        else if (name.Name!.EndsWith(".resources", StringComparison.Ordinal))
        {
            found = Named(name.CultureName + "/" + name.Name);
            if (found == null)
                found = Named(name.CultureName.ToLowerInvariant() + "/" + name.Name);
        }
        return found == null ? null : Admit(found, context: null);
    }

    /// <summary>An assembly that the context has loaded already.</summary>
    internal static RuntimeAssembly? FindIn(AssemblyLoadContext context, AssemblyName name)
    {
        AssemblyRecord* record;
        for (int index = 0; (record = Native.monocc_reflect_loaded_assembly(index)) != null; index++)
            if (record->LoadContext != 0 && !record->IsDynamic && Native.monocc_handle_get(record->LoadContext) == context &&
                Utf8.Decode(record->Name).Equals(name.Name, StringComparison.OrdinalIgnoreCase) &&
                Tables.Of(record).Text(Column.AssemblyCulture, 1).Equals(name.CultureName ?? "", StringComparison.OrdinalIgnoreCase))
                return Assemblies.ObjectOf(record);
        return null;
    }

    /// <summary>
    /// Gives the program an assembly that it asked for. The compiler may have read it long before, so it counts as newly
    /// loaded if the program has not met it yet.
    /// </summary>
    internal static RuntimeAssembly Admit(AssemblyRecord* record, AssemblyLoadContext? context)
    {
        bool isNew = record->Module == 0 && (record->IsDynamic || IsPrivate(record) || !IsLoadedWithProgram(record));
        RuntimeAssembly assembly = Assemblies.ObjectOf(record);
        if (!isNew)
            return assembly;
        if (context?._nativeAssemblyLoadContext is not (null or 0) && IsPrivate(record))
        {
            record->LoadContext = Native.monocc_handle_new(context, GCHandleType.Normal);
            contextsHaveAssemblies = true;
        }
        AssemblyLoadContext.OnAssemblyLoad(assembly);
        return assembly;
    }

    /// <summary>Whether the default context cannot find it by its name.</summary>
    internal static bool IsPrivate(AssemblyRecord* record)
    {
        string culture = Tables.Of(record).Text(Column.AssemblyCulture, 1), name = Utf8.Decode(record->Name);
        return Named(name) != record && (culture == "" || Named(culture + "/" + name) != record);
    }

    /// <summary>CoreLib, the entry assembly, and those that it refers to.</summary>
    static bool IsLoadedWithProgram(AssemblyRecord* record)
    {
        AssemblyRecord* entry = Native.monocc_current_program()->EntryAssembly;
        Tables tables = Tables.Of(entry);
        string name = Utf8.Decode(record->Name);
        for (int row = 1; row <= tables.Count(Table.AssemblyRef); row++)
            if (tables.Text(Column.ReferenceName, row) == name)
                return true;
        return record == entry || record == Assemblies.Of(Compiler.RecordOf<object>());
    }
}

static unsafe partial class RuntimeAssemblyPatches
{
    public static RuntimeAssembly? InternalLoad(AssemblyName name, ref StackCrawlMark mark, AssemblyLoadContext? context,
        RuntimeAssembly? requester, bool throws)
    {
        ArgumentException.ThrowIfNullOrEmpty(name.Name);
        return AssemblyBinder.Load(name, context, requester, throws);
    }
}

[Patches("System.Runtime.Loader.AssemblyLoadContext")]
static unsafe class LoadContextPatches
{
    /// <summary>The native side of a context is just the handle to it, and zero for the default one.</summary>
    public static nint InitializeAssemblyLoadContext(nint handle, bool isDefault, bool isCollectible)
    {
        NativeLibraries.AskContext = &AskForLibrary;
        NativeLibraries.RaiseResolving = &RaiseResolvingLibrary;
        return isDefault ? 0 : handle;
    }

    static AssemblyLoadContext ContextOf(AssemblyRecord* assembly) => AssemblyLoadContext.GetLoadContext(Assemblies.ObjectOf(assembly))!;
    static nint AskForLibrary(string name, AssemblyRecord* importer) =>
        importer->LoadContext == 0 ? 0 : ContextOf(importer).LoadUnmanagedDll(name);
    static nint RaiseResolvingLibrary(string name, AssemblyRecord* importer) =>
        ContextOf(importer).GetResolvedUnmanagedDll(Assemblies.ObjectOf(importer), name);

    /// <summary>A profile of start-up is only a hint to CoreCLR's compiler.</summary>
    public static void InternalSetProfileRoot(string folder) { }
    public static void InternalStartProfile(string? profile, nint context) { }

    public static void PrepareForAssemblyLoadContextRelease(nint context, nint strongHandle) { }
    public static bool IsTracingEnabled() => false;
    public static nint GetLoadContextForAssembly(QCallAssembly assembly) => ((AssemblyRecord*)assembly._assembly)->LoadContext;

    public static Assembly[] GetLoadedAssemblies()
    {
        var assemblies = new List<Assembly>();
        AssemblyRecord* next;
        for (int index = 0; (next = Native.monocc_reflect_loaded_assembly(index)) != null; index++)
            if (next->LoadContext == 0 || Native.monocc_handle_get(next->LoadContext) != null)
                assemblies.Add(Assemblies.ObjectOf(next));
        return assemblies.ToArray();
    }

    public static RuntimeAssembly InternalLoadFromPath(AssemblyLoadContext self, string path, string? nativeImage)
    {
        if (!File.Exists(path))
            throw AssemblyBinder.NotFound(path);
        return Load(self, () => (nint)Native.monocc_reflect_load_path(ref Utf8.Encode(path)[0], IsOwn(self)));
    }

    public static Assembly InternalLoad(AssemblyLoadContext self, ReadOnlySpan<byte> image, ReadOnlySpan<byte> symbols)
    {
        fixed (byte* start = image, pdbStart = symbols)
        {
            (nint address, int size, nint pdb, int pdbSize) = ((nint)start, image.Length, (nint)pdbStart, symbols.Length);
            return Load(self, () => (nint)Native.monocc_reflect_load_bytes((byte*)address, size, (byte*)pdb, pdbSize, IsOwn(self)));
        }
    }

    static bool IsOwn(AssemblyLoadContext context) => context._nativeAssemblyLoadContext != 0;

    static RuntimeAssembly Load(AssemblyLoadContext context, Func<nint> load)
    {
        AssemblyRecord* record;
        try
        {
            record = (AssemblyRecord*)load();
        }
        catch (TypeLoadException cause)
        {
            throw new BadImageFormatException(cause.Message);
        }
        var name = new AssemblyName(Utf8.Decode(record->FullName));
        if (!IsOwn(context) || AssemblyBinder.FindIn(context, name) is not { } earlier)
            return AssemblyBinder.Admit(record, context);

        // The second copy belongs to no context, and is never seen again.
        record->LoadContext = Native.monocc_handle_new(null!, GCHandleType.Normal);
        return earlier.ManifestModule.ModuleVersionId == Assemblies.ModuleOf(record).ModuleVersionId ? earlier
            : throw new FileLoadException(AssemblyBinder.CouldNotLoad(name.FullName, "Assembly with same name is already loaded"));
    }
}

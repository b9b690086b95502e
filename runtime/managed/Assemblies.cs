using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>The names and identity of assemblies, which need no metadata.</summary>
static unsafe class Assemblies
{
    internal static AssemblyRecord* Of(TypeRecord* type)
    {
        while (type->HasElement)
            type = type->Element;
        return (type->Definition == null ? Compiler.RecordOf<object>() : type)->Definition->Assembly;
    }

    internal static AssemblyRecord* Of(RuntimeModule module) => (AssemblyRecord*)module.m_pData;
    internal static RuntimeAssembly ObjectOf(AssemblyRecord* record) => ModuleOf(record).m_runtimeAssembly;

    internal static RuntimeModule ModuleOf(AssemblyRecord* record)
    {
        if (record->Module == 0)
        {
            var assembly = Unsafe.As<RuntimeAssembly>(Native.monocc_new_object(Compiler.ConstructedRecordOf<RuntimeAssembly>()));
            var module = Unsafe.As<RuntimeModule>(Native.monocc_new_object(Compiler.ConstructedRecordOf<RuntimeModule>()));
            assembly.m_assembly = Unsafe.AsRef(in module.m_pData) = (nint)record;
            Unsafe.AsRef(in module.m_runtimeAssembly) = assembly;
            nint handle = Native.monocc_handle_new(module, GCHandleType.Normal);
            if (Interlocked.CompareExchange(ref record->Module, handle, 0) != 0)
                Native.monocc_handle_free(handle);
        }
        return Unsafe.As<RuntimeModule>(Native.monocc_handle_get(record->Module)!);
    }
}

[Patches("System.Reflection.RuntimeAssembly")]
static unsafe partial class RuntimeAssemblyPatches
{
    static AssemblyRecord* RecordOf(RuntimeAssembly self) => (AssemblyRecord*)self.m_assembly;

    public static string get_FullName(RuntimeAssembly self) => Utf8.Decode(RecordOf(self)->FullName);
    public static string GetSimpleName(RuntimeAssembly self) => Utf8.Decode(RecordOf(self)->Name);
    public static AssemblyName GetName(RuntimeAssembly self, bool copiedName) => new(get_FullName(self));
    public static Version GetVersion(RuntimeAssembly self) => GetName(self, false).Version!;
    public static RuntimeModule GetManifestModule(RuntimeAssembly self) => Assemblies.ModuleOf(RecordOf(self));
    public static RuntimeModule[] GetModulesInternal(RuntimeAssembly self, bool loads, bool withResources) => [GetManifestModule(self)];
    public static Module? GetModule(RuntimeAssembly self, string name) =>
        GetManifestModule(self).ScopeName == name ? GetManifestModule(self) : null;
    public static int GetTokenInternal(RuntimeAssembly self) => Tables.TokenOf(Table.Assembly, 1);
    public static string get_ImageRuntimeVersion(RuntimeAssembly self) => "v4.0.30319";
    public static bool get_IsCollectible(RuntimeAssembly self) => RecordOf(self)->IsCollectible;
    public static bool get_IsDynamic(RuntimeAssembly self) => RecordOf(self)->IsDynamic;

    /// <summary>Empty in a closed executable, as in .NET's own single-file programs.</summary>
    public static string get_Location(RuntimeAssembly self) => Utf8.Decode(Native.monocc_assembly_path(RecordOf(self)));

    public static string? GetCodeBase(RuntimeAssembly self) => self.Location is { Length: > 0 } path ? "file://" + path : null;
}

[Patches("System.Reflection.RuntimeModule")]
static unsafe partial class RuntimeModulePatches
{
    /// <summary>Only an emitted module's global type has a record. CoreLib then finds no global members in any other.</summary>
    public static RuntimeType? get_RuntimeType(RuntimeModule self) =>
        Assemblies.Of(self)->GlobalType == null ? null : Assemblies.Of(self)->GlobalType->Type;

    public static string get_ScopeName(RuntimeModule self) =>
        Assemblies.Of(self)->IsDynamic ? EmittedModule.Name : self.m_runtimeAssembly.GetSimpleName() + ".dll";

    public static string GetFullyQualifiedName(RuntimeModule self) =>
        Assemblies.Of(self)->IsDynamic ? "<In Memory Module>"
        : self.m_runtimeAssembly.Location is { } path && path.EndsWith(".dll", StringComparison.OrdinalIgnoreCase) ? path
        : Startup.BaseDirectory + self.ScopeName;
}

[Patches("System.Reflection.Assembly")]
static unsafe class AssemblyPatches
{
    public static RuntimeAssembly GetEntryAssemblyInternal() =>
        Assemblies.ModuleOf(Native.monocc_current_program()->EntryAssembly).m_runtimeAssembly;

    public static uint GetAssemblyCount() => (uint)LoadContextPatches.GetLoadedAssemblies().Length;

    /// <summary>The compiler answers a direct call. This is for one through a delegate or through CoreLib.</summary>
    public static RuntimeAssembly GetExecutingAssembly(ref StackCrawlMark mark) => CallerOutsideCoreLib(0);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Assembly GetCallingAssembly() => CallerOutsideCoreLib(1);

    internal static RuntimeAssembly CallerOutsideCoreLib(int skipped)
    {
        const int depth = 32;
        nuint* addresses = stackalloc nuint[depth];
        foreach (nuint address in new Span<nuint>(addresses, Native.monocc_capture_trace(addresses, depth)))
            foreach (ref TraceEntry frame in TraceEntry.At(address))
                if (frame.Read().Assembly is not ("System.Private.CoreLib" or "Monocc.Runtime") and var name && --skipped < 0)
                    return Assemblies.ObjectOf(Native.monocc_reflect_find_assembly(ref Utf8.Encode(name)[0]));
        return GetEntryAssemblyInternal();
    }
}

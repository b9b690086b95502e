using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

/// <summary>Assemblies have names and identity, but no contents to reflect on.</summary>
static unsafe class Assemblies
{
    internal static AssemblyRecord* Of(TypeRecord* type)
    {
        while (type->HasElement)
            type = type->Element;
        return (type->Definition == null ? Compiler.RecordOf<object>() : type)->Definition->Assembly;
    }

    internal static RuntimeModule ModuleOf(AssemblyRecord* record)
    {
        if (record->Module == 0)
        {
            var assembly = Unsafe.As<RuntimeAssembly>(Native.monocc_new(Compiler.ConstructedRecordOf<RuntimeAssembly>()));
            var module = Unsafe.As<RuntimeModule>(Native.monocc_new(Compiler.ConstructedRecordOf<RuntimeModule>()));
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
static unsafe class RuntimeAssemblyPatches
{
    static AssemblyRecord* RecordOf(RuntimeAssembly self) => (AssemblyRecord*)self.m_assembly;

    public static string get_FullName(RuntimeAssembly self) => Utf8.Decode(RecordOf(self)->FullName);
    public static string GetSimpleName(RuntimeAssembly self) => Utf8.Decode(RecordOf(self)->Name);
    public static AssemblyName GetName(RuntimeAssembly self, bool copiedName) => new(get_FullName(self));
    public static Module get_ManifestModule(RuntimeAssembly self) => Assemblies.ModuleOf(RecordOf(self));
    public static bool get_IsDynamic(RuntimeAssembly self) => false;

    /// <summary>As in .NET's own single-file programs.</summary>
    public static string get_Location(RuntimeAssembly self) => "";
}

[Patches("System.Reflection.RuntimeModule")]
static unsafe class RuntimeModulePatches
{
    /// <summary>CoreLib only compares this with other types. The module's global type has no record.</summary>
    public static RuntimeType? get_RuntimeType(RuntimeModule self) => null;

    public static string get_ScopeName(RuntimeModule self) => self.m_runtimeAssembly.GetSimpleName() + ".dll";
}

[Patches("System.Reflection.Assembly")]
static unsafe class AssemblyPatches
{
    public static RuntimeAssembly GetEntryAssemblyInternal() =>
        Assemblies.ModuleOf(Native.monocc_current_program()->EntryAssembly).m_runtimeAssembly;
}

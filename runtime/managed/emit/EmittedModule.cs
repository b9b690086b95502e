using System;
using System.Collections.Generic;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Loader;

namespace Monocc.Runtime;

/// <summary>Adds rows to the metadata of an AssemblyBuilder or a DynamicMethod. A cell that names a row takes its token.</summary>
readonly unsafe struct TableWriter(nint assembly)
{
    internal const int GlobalType = (int)Table.TypeDef << 24 | 1;

    internal nint Handle => assembly;

    internal int Add(Table table) => Tables.TokenOf(table, Native.monocc_emit_add_row(assembly, table));

    /// <summary>A row of the table, in the list that the owner has in the column.</summary>
    internal int Add(Table table, Column list, int owner) =>
        Tables.TokenOf(table, Native.monocc_emit_add_member(assembly, list, Tables.Row(owner)));

    internal void Set(Column column, int token, int value) => Native.monocc_emit_set(assembly, column, Tables.Row(token), value);
    internal void Set(Column column, int token, string? text) => Set(column, token, Utf8.Encode(text ?? "").AsSpan(..^1));

    internal void Set(Column column, int token, ReadOnlySpan<byte> bytes) =>
        Native.monocc_emit_set_bytes(assembly, column, Tables.Row(token), ref MemoryMarshal.GetReference(bytes), bytes.Length);

    internal void AddString(int token, string text) =>
        Native.monocc_emit_add_string(assembly, token, ref text.GetRawStringData(), text.Length);

    /// <summary>The rows that every assembly starts with.</summary>
    internal void AddManifest(AssemblyName name, Guid id)
    {
        int module = Add(Table.Module), manifest = Add(Table.Assembly);
        Set(Column.ModuleName, module, EmittedModule.Name);
        Set(Column.ModuleId, module, MemoryMarshal.AsBytes(new ReadOnlySpan<Guid>(in id)));
        Set(Column.TypeName, Add(Table.TypeDef), "<Module>");

        Set(Column.AssemblyHashAlgorithm, manifest, (int)name._hashAlgorithm);
        SetVersion(Column.AssemblyMajor, manifest, name.Version);
        Set(Column.AssemblyFlags, manifest, (int)name.Flags);
        Set(Column.AssemblyPublicKey, manifest, name.GetPublicKey());
        Set(Column.AssemblyName, manifest, name.Name);
        Set(Column.AssemblyCulture, manifest, name.CultureName);
    }

    internal void SetVersion(Column major, int token, Version? version)
    {
        const int nextColumn = 0x100;
        ReadOnlySpan<int> parts = version == null ? [] : [version.Major, version.Minor, version.Build, version.Revision];
        for (int i = 0; i < parts.Length; i++)
            Set((Column)((int)major + i * nextColumn), token, Math.Max(parts[i], 0));
    }
}

/// <summary>What the runtime keeps of an AssemblyBuilder's one module.</summary>
sealed unsafe class EmittedModule
{
    internal const string Name = "RefEmit_InMemoryManifestModule";

    static readonly Dictionary<nint, EmittedModule> all = [];

    readonly Dictionary<(Table, int, string), int> tokens = [];
    int strings;

    internal readonly TableWriter Writer;
    internal readonly AssemblyRecord* Record;
    /// <summary>The methods that MemberRefs stand for, where those had been loaded.</summary>
    internal readonly Dictionary<int, nint> Methods = [];
    internal int UncreatedTypes;

    EmittedModule(AssemblyName name, AssemblyBuilderAccess access)
    {
        Writer = new(Native.monocc_emit_new_assembly(ref Utf8.Encode(name.Name!)[0]));
        Writer.AddManifest(name, Guid.NewGuid());
        Record = Native.monocc_emit_record(Writer.Handle);
        Record->Access = (long)access;
    }

    internal static RuntimeAssembly Create(AssemblyLoadContext context, AssemblyName name, AssemblyBuilderAccess access)
    {
        if (string.IsNullOrEmpty(name.Name))
            throw new ArgumentException("AssemblyName.Name cannot be null or an empty string.");
        var module = new EmittedModule(name, context.IsCollectible ? AssemblyBuilderAccess.RunAndCollect : access);
        lock (all)
            all.Add((nint)module.Record, module);
        return AssemblyBinder.Admit(module.Record, context);
    }

    internal static EmittedModule Of(QCallModule module)
    {
        lock (all)
            return all[module._module];
    }

    internal Tables Tables => Tables.Of(Record);

    /// <summary>The token that was made for the same parent and key before, or else a new one.</summary>
    internal int Shared(Table table, int parent, string key, Action<int> fill)
    {
        lock (tokens)
        {
            if (tokens.TryGetValue((table, parent, key), out int token))
                return token;
            fill(token = table == Table.UserString ? Tables.TokenOf(table, ++strings) : Writer.Add(table));
            return tokens[(table, parent, key)] = token;
        }
    }

    /// <summary>For a row that has only a signature.</summary>
    internal int Shared(Column column, byte[] signature, int size) =>
        Shared((Table)column, 0, Convert.ToHexString(signature, 0, size), token => Writer.Set(column, token, signature.AsSpan(0, size)));

    /// <summary>The owner's row in a table that has at most one for each, made if need be.</summary>
    internal int RowFor(Column ownerColumn, int owner) =>
        Shared((Table)ownerColumn, owner, "", token => Writer.Set(ownerColumn, token, owner));

    internal void ChangeFlags(Column column, int token, int added, int removed = 0) =>
        Writer.Set(column, token, Tables.Number(column, token) & ~removed | added);

    internal void SetName(Column space, Column name, int token, string fullName)
    {
        int dot = fullName.LastIndexOf('.');
        Writer.Set(space, token, dot > 0 ? fullName[..dot] : "");
        Writer.Set(name, token, dot > 0 ? fullName[(dot + 1)..] : fullName);
    }
}

[Patches("System.Reflection.Emit.AssemblyBuilder")]
static class AssemblyBuilderPatches
{
    public static void EnsureDynamicCodeSupported()
    {
        if (!Compiler.HasJit())
            Faults.Unsupported("monocc built this executable without the JIT, which Reflection.Emit needs. Build it with `--jit`.");
    }
}

[Patches("System.Reflection.Emit.RuntimeAssemblyBuilder")]
static class RuntimeAssemblyBuilderPatches
{
    public static RuntimeAssembly CreateDynamicAssembly(AssemblyLoadContext context, AssemblyName name, AssemblyBuilderAccess access) =>
        EmittedModule.Create(context, name, access);
}

// What is in an assembly: types, resources and references. Assemblies.cs has its name and identity.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;

namespace Monocc.Runtime;

static unsafe partial class RuntimeAssemblyPatches
{
    static Tables TablesOf(RuntimeAssembly self) => Tables.Of(RecordOf(self));

    public static byte[] GetPublicKey(RuntimeAssembly self) => TablesOf(self).Span(Column.AssemblyPublicKey, 1).ToArray();
    public static AssemblyNameFlags GetFlags(RuntimeAssembly self) => (AssemblyNameFlags)TablesOf(self).Number(Column.AssemblyFlags, 1);
    public static Type[] GetExportedTypes(RuntimeAssembly self) => Array.FindAll(self.GetTypes(), type => type.IsVisible);

    public static MethodInfo? get_EntryPoint(RuntimeAssembly self) =>
        Native.monocc_reflect_entry_point(TablesOf(self).Handle) is var token and not 0
            ? (MethodInfo?)self.ManifestModule.ResolveMethod(token)
            : null;

    public static Type? GetTypeCore(RuntimeAssembly self, string fullName, ReadOnlySpan<string> nestedNames, bool throwsIfMissing,
        bool ignoresCase)
    {
        Type? type;
        try
        {
            type = FindType(self, fullName) ??
                (ignoresCase && ExactSpelling(TablesOf(self), fullName) is { } exact ? FindType(self, exact) : null);
        }
        catch (System.IO.FileNotFoundException) when (!throwsIfMissing)
        {
            return null;
        }
        foreach (string name in nestedNames)
            type = type?.GetNestedType(name, BindingFlags.Public | BindingFlags.NonPublic | (ignoresCase ? BindingFlags.IgnoreCase : 0));
        return type;
    }

    static Type? FindType(RuntimeAssembly self, string fullName)
    {
        int dot = fullName.LastIndexOf('.');
        TypeRecord* type = Native.monocc_reflect_find_type(RecordOf(self), ref Utf8.Encode(dot < 0 ? "" : fullName[..dot])[0],
            ref Utf8.Encode(fullName[(dot + 1)..])[0]);
        return type == null ? null : type->Type;
    }

    internal static string FullName(Tables tables, Column space, Column name, int row) =>
        *tables.Bytes(space, row) == 0 ? tables.Text(name, row) : tables.Text(space, row) + "." + tables.Text(name, row);

    static string? ExactSpelling(Tables tables, string wanted)
    {
        string? Search(Table table, Column space, Column name)
        {
            for (int row = 1; row <= tables.Count(table); row++)
                if (FullName(tables, space, name, row) is var candidate && candidate.Equals(wanted, StringComparison.OrdinalIgnoreCase))
                    return candidate;
            return null;
        }
        return Search(Table.TypeDef, Column.TypeNamespace, Column.TypeName) ??
            Search(Table.ExportedType, Column.ExportedNamespace, Column.ExportedName);
    }

    public static void GetForwardedType(QCallAssembly assembly, MetadataToken token, ObjectHandleOnStack result)
    {
        RuntimeAssembly self = Assemblies.ObjectOf((AssemblyRecord*)assembly._assembly);
        if (Tables.TableOf(TablesOf(self).Token(Column.ExportedImplementation, token)) == Table.AssemblyRef)
            result.Slot() = FindType(self, FullName(TablesOf(self), Column.ExportedNamespace, Column.ExportedName, token));
    }

    public static string[] GetManifestResourceNames(RuntimeAssembly self)
    {
        var names = new string[TablesOf(self).Count(Table.ManifestResource)];
        for (int i = 0; i < names.Length; i++)
            names[i] = TablesOf(self).Text(Column.ResourceName, i + 1);
        return names;
    }

    /// <summary>0 if there is none.</summary>
    static int ResourceRow(RuntimeAssembly self, string name)
    {
        ArgumentException.ThrowIfNullOrEmpty(name);
        int row = Array.IndexOf(GetManifestResourceNames(self), name) + 1;
        if (row != 0 && Tables.Row(TablesOf(self).Token(Column.ResourceImplementation, row)) != 0)
            Faults.Unsupported("monocc does not support the resource '" + name + "', which is in another file.");
        return row;
    }

    /// <summary>The assembly that has the resource: this one, or the one that ResourceResolve gives. Null if neither has.</summary>
    static RuntimeAssembly? FindResource(RuntimeAssembly self, string name, out int row)
    {
        RuntimeAssembly? owner = self;
        if ((row = ResourceRow(self, name)) == 0 && (owner = AssemblyLoadContext.OnResourceResolve(self, name)) is not null)
            row = ResourceRow(owner, name);
        return row == 0 ? null : owner;
    }

    public static ManifestResourceInfo? GetManifestResourceInfo(RuntimeAssembly self, string name)
    {
        const ResourceLocation embedded = ResourceLocation.Embedded | ResourceLocation.ContainedInManifestFile;
        return FindResource(self, name, out _) is not { } owner ? null
            : (object)owner == self ? new(null, null, embedded) : new(owner, null, embedded | ResourceLocation.ContainedInAnotherAssembly);
    }

    public static byte* GetResource(QCallAssembly assembly, string name, out uint length)
    {
        int size = 0;
        byte* start = FindResource(Assemblies.ObjectOf((AssemblyRecord*)assembly._assembly), name, out int row) is { } owner
            ? Native.monocc_reflect_resource(TablesOf(owner).Handle, TablesOf(owner).Number(Column.ResourceOffset, row), out size)
            : null;
        length = (uint)size;
        return start;
    }

    public static AssemblyName[] GetReferencedAssemblies(RuntimeAssembly self)
    {
        Tables tables = TablesOf(self);
        var names = new AssemblyName[tables.Count(Table.AssemblyRef)];
        for (int row = 1; row <= names.Length; row++)
        {
            AssemblyName name = names[row - 1] = new()
            {
                Name = tables.Text(Column.ReferenceName, row),
                CultureName = tables.Text(Column.ReferenceCulture, row),
                Version = new(tables.Number(Column.ReferenceMajor, row), tables.Number(Column.ReferenceMinor, row),
                              tables.Number(Column.ReferenceBuild, row), tables.Number(Column.ReferenceRevision, row)),
            };
            byte[] key = tables.Span(Column.ReferenceKey, row).ToArray();
            if (((AssemblyNameFlags)tables.Number(Column.ReferenceFlags, row) & AssemblyNameFlags.PublicKey) != 0)
                name.SetPublicKey(key);
            else
                name.SetPublicKeyToken(key);
        }
        return names;
    }
}

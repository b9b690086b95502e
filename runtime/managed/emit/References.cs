using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;

namespace Monocc.Runtime;

/// <summary>
/// The tokens by which emitted IL names what is outside its type. Each is bound to the very assembly or member, since two of
/// either may have one name.
/// </summary>
[Patches("System.Reflection.Emit.RuntimeModuleBuilder")]
static unsafe class ModuleBuilderPatches
{
    static int AssemblyRef(EmittedModule module, nint home) => module.Shared(Table.AssemblyRef, 0, home.ToString(), token =>
    {
        AssemblyName name = Assemblies.ObjectOf((AssemblyRecord*)home).GetName();
        module.Writer.SetVersion(Column.ReferenceMajor, token, name.Version);
        module.Writer.Set(Column.ReferenceKey, token, name.GetPublicKeyToken());
        module.Writer.Set(Column.ReferenceName, token, name.Name);
        module.Writer.Set(Column.ReferenceCulture, token, name.CultureName);
        Native.monocc_reflect_bind_token(module.Record, token, (AssemblyRecord*)home, Tables.TokenOf(Table.Assembly, 1));
    });

    static string Unescaped(string name)
    {
        var text = new StringBuilder();
        for (int i = 0; i < name.Length; i++)
            text.Append(name[name[i] == '\\' && i + 1 < name.Length ? ++i : i]);
        return text.ToString();
    }

    public static int GetTypeRef(QCallModule builder, string fullName, QCallModule home, int enclosing)
    {
        EmittedModule module = EmittedModule.Of(builder);
        int scope = Tables.Row(enclosing) != 0 ? enclosing : AssemblyRef(module, home._module);
        return module.Shared(Table.TypeRef, scope, fullName, token =>
        {
            module.Writer.Set(Column.TypeRefScope, token, scope);
            module.SetName(Column.TypeRefNamespace, Column.TypeRefName, token, Unescaped(fullName));
        });
    }

    /// <summary>The signature keeps the tokens of the member's own assembly. Only its kind and its count are ever read.</summary>
    static int MemberRef(EmittedModule module, int parent, nint home, int member) =>
        module.Shared(Table.MemberRef, parent, home + " " + member, token =>
        {
            Tables tables = Tables.Of((AssemblyRecord*)home);
            bool isField = Tables.TableOf(member) == Table.Field;
            module.Writer.Set(Column.MemberParent, token, parent);
            module.Writer.Set(Column.MemberName, token, tables.Text(isField ? Column.FieldName : Column.MethodName, member));
            module.Writer.Set(Column.MemberSignature, token, tables.Span(isField ? Column.FieldSignature : Column.MethodSignature, member));
            Native.monocc_reflect_bind_token(module.Record, token, (AssemblyRecord*)home, member);
        });

    public static int GetMemberRef(QCallModule builder, QCallModule home, int parent, int member) =>
        MemberRef(EmittedModule.Of(builder), parent, home._module, member);

    public static int GetMemberRefOfFieldInfo(QCallModule builder, int parent, QCallTypeHandle owner, int field) =>
        MemberRef(EmittedModule.Of(builder), parent, (nint)Assemblies.Of(TypeRecord.From(owner)), field);

    public static int GetMemberRefOfMethodInfo(QCallModule builder, int parent, RuntimeMethodHandleInternal handle)
    {
        EmittedModule module = EmittedModule.Of(builder);
        MethodHandle* method = MethodHandle.From(handle);
        if (method->Owner->IsArray)
            throw new NotSupportedException();
        int token = MemberRef(module, parent, (nint)Assemblies.Of(method->Owner), method->Token);
        lock (module.Methods)
            module.Methods[token] = (nint)method;
        return token;
    }

    public static int GetMemberRefFromSignature(QCallModule builder, int parent, string name, byte[] signature, int size)
    {
        EmittedModule module = EmittedModule.Of(builder);
        return module.Shared(Table.MemberRef, parent, name + "\0" + Convert.ToHexString(signature, 0, size), token =>
        {
            module.Writer.Set(Column.MemberParent, token, parent);
            module.Writer.Set(Column.MemberName, token, name);
            module.Writer.Set(Column.MemberSignature, token, signature.AsSpan(0, size));
        });
    }

    public static int GetArrayMethodToken(QCallModule builder, int array, string name, byte[] signature, int size) =>
        GetMemberRefFromSignature(builder, array, name, signature, size);

    public static int GetTokenFromTypeSpec(QCallModule builder, byte[] signature, int size) =>
        EmittedModule.Of(builder).Shared(Column.TypeSpecSignature, signature, size);

    public static int GetStringConstant(QCallModule builder, string text, int length)
    {
        EmittedModule module = EmittedModule.Of(builder);
        return module.Shared(Table.UserString, 0, text, token => module.Writer.AddString(token, text));
    }

    public static void SetFieldRVAContent(QCallModule builder, int field, byte[]? data, int size)
    {
        EmittedModule module = EmittedModule.Of(builder);
        module.Writer.Set(Column.FieldRva, module.RowFor(Column.FieldRvaOwner, field), data ?? new byte[size]);
        module.ChangeFlags(Column.FieldFlags, field, (int)FieldAttributes.HasFieldRVA);
    }
}

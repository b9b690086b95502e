using System;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>The rows of a TypeBuilder and its members. CoreLib has checked the arguments, and ends each list with a zero.</summary>
[Patches("System.Reflection.Emit.RuntimeTypeBuilder")]
static unsafe class TypeBuilderPatches
{
    // The flags that only the runtime may set.
    const int ReservedForProperty = 0xF400, ReservedForEvent = 0x400;

    static TableWriter WriterOf(QCallModule builder) => EmittedModule.Of(builder).Writer;

    /// <summary>CoreLib names the global type by no row.</summary>
    static int OrGlobal(int type) => Tables.Row(type) == 0 ? TableWriter.GlobalType : type;

    public static int DefineType(QCallModule builder, string fullName, int parent, TypeAttributes flags, int enclosing, int[]? interfaces)
    {
        EmittedModule module = EmittedModule.Of(builder);
        int type = module.Writer.Add(Table.TypeDef);
        module.UncreatedTypes++;
        module.Writer.Set(Column.TypeFlags, type, (int)flags);
        module.Writer.Set(Column.TypeExtends, type, parent);
        module.SetName(Column.TypeNamespace, Column.TypeName, type, fullName);
        if (Tables.Row(enclosing) != 0)
            module.Writer.Set(Column.NestedEnclosing, module.RowFor(Column.NestedType, type), enclosing);
        foreach (int implemented in interfaces.AsSpan().TrimEnd(0))
            AddInterfaceImpl(builder, type, implemented);
        return type;
    }

    public static void SetParentType(QCallModule builder, int type, int parent) => WriterOf(builder).Set(Column.TypeExtends, type, parent);

    public static void AddInterfaceImpl(QCallModule builder, int type, int implemented)
    {
        TableWriter writer = WriterOf(builder);
        int row = writer.Add(Table.InterfaceImpl);
        writer.Set(Column.InterfaceType, row, implemented);
        writer.Set(Column.InterfaceOwner, row, type);
    }

    public static void SetClassLayout(QCallModule builder, int type, PackingSize packing, int size)
    {
        int row = EmittedModule.Of(builder).RowFor(Column.LayoutOwner, type);
        WriterOf(builder).Set(Column.LayoutPacking, row, (int)packing);
        WriterOf(builder).Set(Column.LayoutSize, row, size);
    }

    static int GenericParameter(EmittedModule module, int owner, int position) =>
        module.Shared(Table.GenericParam, owner, position.ToString(), token =>
        {
            module.Writer.Set(Column.GenericNumber, token, position);
            module.Writer.Set(Column.GenericOwner, token, owner);
        });

    public static int DefineGenericParam(QCallModule builder, string name, int owner, GenericParameterAttributes flags, int position,
        int[] constraints)
    {
        TableWriter writer = WriterOf(builder);
        int parameter = GenericParameter(EmittedModule.Of(builder), owner, position);
        writer.Set(Column.GenericName, parameter, name);
        writer.Set(Column.GenericFlags, parameter, (int)flags);
        foreach (int constraint in constraints.AsSpan().TrimEnd(0))
        {
            int row = writer.Add(Table.GenericParamConstraint);
            writer.Set(Column.ConstraintType, row, constraint);
            writer.Set(Column.ConstraintOwner, row, parameter);
        }
        return parameter;
    }

    public static void TermCreateClass(QCallModule builder, int type, ObjectHandleOnStack result)
    {
        EmittedModule module = EmittedModule.Of(builder);
        bool isGlobal = Tables.Row(type) == 0;
        // A signature may name a generic type that is still to be created, and CoreLib defines its parameters only then.
        if ((module.UncreatedTypes -= isGlobal ? 0 : 1) > 0)
            foreach (Type other in Unsafe.AsRef<RuntimeModuleBuilder>(builder._ptr)._typeBuilderDict.Values)
                if (other is RuntimeTypeBuilder { m_hasBeenCreated: false, m_inst: { } parameters } waiting)
                    for (int position = 0; position < parameters.Length; position++)
                        GenericParameter(module, waiting.m_tdType, position);

        TypeRecord* created = Native.monocc_emit_create_type(module.Writer.Handle, OrGlobal(type));
        if (isGlobal)
            module.Record->GlobalType = created;
        else
            result.Slot() = created->Type;
    }

    public static int DefineField(QCallModule builder, int type, string name, byte[] signature, int size, FieldAttributes flags)
    {
        TableWriter writer = WriterOf(builder);
        int field = writer.Add(Table.Field, Column.TypeFields, OrGlobal(type));
        if (name == "value__")
            flags |= FieldAttributes.SpecialName | FieldAttributes.RTSpecialName;
        writer.Set(Column.FieldFlags, field, (int)flags);
        writer.Set(Column.FieldName, field, name);
        writer.Set(Column.FieldSignature, field, signature.AsSpan(0, size));
        return field;
    }

    public static void SetFieldLayoutOffset(QCallModule builder, int field, int offset)
    {
        if (offset == -1) // To CoreCLR's tables this means none.
            throw new ArgumentException();
        WriterOf(builder).Set(Column.FieldOffset, EmittedModule.Of(builder).RowFor(Column.FieldOffsetOwner, field), offset);
    }

    public static void SetConstantValue(QCallModule builder, int owner, int elementType, void* value)
    {
        EmittedModule module = EmittedModule.Of(builder);
        int size = (CorElementType)elementType switch
        {
            CorElementType.ELEMENT_TYPE_BOOLEAN or CorElementType.ELEMENT_TYPE_I1 or CorElementType.ELEMENT_TYPE_U1 => 1,
            CorElementType.ELEMENT_TYPE_CHAR or CorElementType.ELEMENT_TYPE_I2 or CorElementType.ELEMENT_TYPE_U2 => 2,
            CorElementType.ELEMENT_TYPE_I8 or CorElementType.ELEMENT_TYPE_U8 or CorElementType.ELEMENT_TYPE_R8 => 8,
            CorElementType.ELEMENT_TYPE_STRING => string.wcslen((char*)value) * sizeof(char),
            _ => 4,
        };
        int row = module.RowFor(Column.ConstantOwner, owner);
        module.Writer.Set(Column.ConstantType, row, elementType);
        module.Writer.Set(Column.ConstantValue, row, value == null ? new byte[size] : new ReadOnlySpan<byte>(value, size));

        (Column flags, int hasDefault) = Tables.TableOf(owner) switch
        {
            Table.Field => (Column.FieldFlags, (int)FieldAttributes.HasDefault),
            Table.Param => (Column.ParamFlags, (int)ParameterAttributes.HasDefault),
            _ => (Column.PropertyFlags, (int)PropertyAttributes.HasDefault),
        };
        module.ChangeFlags(flags, owner, hasDefault);
    }

    public static int DefineMethod(QCallModule builder, int type, string name, byte[] signature, int size, MethodAttributes flags)
    {
        TableWriter writer = WriterOf(builder);
        int method = writer.Add(Table.MethodDef, Column.TypeMethods, OrGlobal(type));
        flags &= ~MethodAttributes.ReservedMask;
        if (name is ".ctor" or ".cctor")
            flags |= MethodAttributes.SpecialName | MethodAttributes.RTSpecialName;
        writer.Set(Column.MethodFlags, method, (int)flags);
        writer.Set(Column.MethodName, method, name);
        writer.Set(Column.MethodSignature, method, signature.AsSpan(0, size));
        return method;
    }

    public static void SetMethodImpl(QCallModule builder, int method, MethodImplAttributes flags) =>
        WriterOf(builder).Set(Column.MethodImplFlags, method, (int)flags);

    public static int SetParamInfo(QCallModule builder, int method, int sequence, ParameterAttributes flags, string? name)
    {
        TableWriter writer = WriterOf(builder);
        int parameter = writer.Add(Table.Param, Column.MethodParams, method);
        writer.Set(Column.ParamFlags, parameter, (int)flags);
        writer.Set(Column.ParamSequence, parameter, sequence);
        writer.Set(Column.ParamName, parameter, name);
        return parameter;
    }

    public static void SetMethodIL(QCallModule builder, int method, bool zeroesLocals, byte[]? il, int size, byte[] locals, int localsSize,
        int maxStack, ExceptionHandler[]? handlers, int handlerCount, int[]? fixups, int fixupCount)
    {
        if (il == null)
            return;
        var clauses = new Clause[handlerCount];
        for (int i = 0; i < clauses.Length; i++)
        {
            ExceptionHandler handler = handlers![i];
            clauses[i] = new((int)handler.m_kind, handler.m_tryStartOffset, handler.m_tryEndOffset - handler.m_tryStartOffset,
                handler.m_handlerStartOffset, handler.m_handlerEndOffset - handler.m_handlerStartOffset,
                handler.m_kind == ExceptionHandlingClauseOptions.Filter ? handler.m_filterOffset : handler.m_exceptionClass);
        }
        bool hasLocals = localsSize > 1 && locals[1] != 0;
        WriterOf(builder).Set(Column.MethodRva, method, MethodBodies.Write(il.AsSpan(0, size), maxStack,
            hasLocals ? GetTokenFromSig(builder, locals, localsSize) : 0, zeroesLocals, MethodBodies.SectionOf(clauses)));
    }

    public static void SetPInvokeData(QCallModule builder, string library, string name, int method, int flags)
    {
        EmittedModule module = EmittedModule.Of(builder);
        int row = module.RowFor(Column.ImportOwner, method);
        module.Writer.Set(Column.ImportFlags, row, flags);
        module.Writer.Set(Column.ImportName, row, name);
        module.Writer.Set(Column.ImportLibrary, row,
            module.Shared(Table.ModuleRef, 0, library, token => module.Writer.Set(Column.ModuleRefName, token, library)));
        module.ChangeFlags(Column.MethodFlags, method, (int)MethodAttributes.PinvokeImpl);
    }

    public static void DefineMethodImpl(QCallModule builder, int type, int body, int declaration)
    {
        TableWriter writer = WriterOf(builder);
        int row = writer.Add(Table.MethodImpl);
        writer.Set(Column.OverrideBody, row, body);
        writer.Set(Column.OverrideDeclaration, row, declaration);
        writer.Set(Column.OverrideOwner, row, type);
    }

    public static int DefineMethodSpec(QCallModule builder, int method, byte[] arguments, int size)
    {
        EmittedModule module = EmittedModule.Of(builder);
        return module.Shared(Table.MethodSpec, method, Convert.ToHexString(arguments, 0, size), token =>
        {
            module.Writer.Set(Column.MethodSpecMethod, token, method);
            module.Writer.Set(Column.MethodSpecArguments, token, arguments.AsSpan(0, size));
        });
    }

    public static int GetTokenFromSig(QCallModule builder, byte[] signature, int size) =>
        EmittedModule.Of(builder).Shared(Column.StandAloneSignature, signature, size);

    public static int DefineProperty(QCallModule builder, int type, string name, PropertyAttributes flags, byte[] signature, int size)
    {
        TableWriter writer = WriterOf(builder);
        int property = writer.Add(Table.Property, Column.PropertyMapList, EmittedModule.Of(builder).RowFor(Column.PropertyMapOwner, type));
        writer.Set(Column.PropertyFlags, property, (int)flags & ~ReservedForProperty);
        writer.Set(Column.PropertyName, property, name);
        writer.Set(Column.PropertySignature, property, signature.AsSpan(0, size));
        return property;
    }

    public static int DefineEvent(QCallModule builder, int type, string name, EventAttributes flags, int handlerType)
    {
        TableWriter writer = WriterOf(builder);
        int added = writer.Add(Table.Event, Column.EventMapList, EmittedModule.Of(builder).RowFor(Column.EventMapOwner, type));
        writer.Set(Column.EventFlags, added, (int)flags & ~ReservedForEvent);
        writer.Set(Column.EventName, added, name);
        writer.Set(Column.EventType, added, handlerType);
        return added;
    }

    public static void DefineMethodSemantics(QCallModule builder, int owner, MethodSemanticsAttributes kind, int method)
    {
        TableWriter writer = WriterOf(builder);
        int row = writer.Add(Table.MethodSemantics);
        writer.Set(Column.SemanticsKind, row, (int)kind);
        writer.Set(Column.SemanticsMethod, row, method);
        writer.Set(Column.SemanticsOwner, row, owner);
    }

    public static void DefineCustomAttribute(QCallModule builder, int owner, int constructor, ReadOnlySpan<byte> arguments, int size)
    {
        if (PseudoAttributes.TryApply(builder, owner, constructor, arguments))
            return;
        TableWriter writer = WriterOf(builder);
        int row = writer.Add(Table.CustomAttribute);
        writer.Set(Column.AttributeConstructor, row, constructor);
        writer.Set(Column.AttributeValue, row, arguments);
        writer.Set(Column.AttributeOwner, row, Tables.TableOf(owner) == Table.TypeDef ? OrGlobal(owner) : owner);
    }
}

using System;
using System.Reflection;
using System.Text;

namespace Monocc.Runtime;

/// <summary>Spells types as Type.Name, FullName and ToString do.</summary>
static unsafe class TypeNames
{
    internal static string Format(TypeRecord* type, TypeNameFormatFlags flags = TypeNameFormatFlags.FormatNamespace)
    {
        var text = new StringBuilder();
        Append(text, type, flags);
        return text.ToString();
    }

    static string OwnName(DefinitionRecord* definition, bool withNamespace) =>
        withNamespace && *definition->Space != 0
            ? Utf8.Decode(definition->Space) + "." + Utf8.Decode(definition->Name)
            : Utf8.Decode(definition->Name);

    /// <summary>A rank of 0 is a vector.</summary>
    internal static string ArraySuffix(int rank) => rank switch
    {
        0 => "[]",
        1 => "[*]",
        _ => "[" + new string(',', rank - 1) + "]",
    };

    static void Append(StringBuilder text, TypeRecord* type, TypeNameFormatFlags flags)
    {
        bool isQualified = (flags & TypeNameFormatFlags.FormatNamespace) != 0;
        if (type->HasElement)
        {
            Append(text, type->Element, flags & ~TypeNameFormatFlags.FormatAssembly);
            text.Append(type->IsArray ? ArraySuffix(type->IsVector ? 0 : type->Number)
                        : type->ElementType == CorElementType.ELEMENT_TYPE_PTR ? "*" : "&");
        }
        else if (type->Definition == null)
        {
            if (isQualified)
                AppendFunctionPointer(text, type, flags);
        }
        else
        {
            AppendDefinition(text, type->Definition, isQualified && !type->IsParameter);
            bool isFull = (flags & TypeNameFormatFlags.FormatFullInst) != 0;
            if (isQualified && type->ArgumentCount > 0 && !(isFull && type->Table.IsGenericTypeDefinition))
                AppendArguments(text, type, isFull);
        }
        if ((flags & TypeNameFormatFlags.FormatAssembly) != 0)
            text.Append(", ").Append(Utf8.Decode(Assemblies.Of(type)->FullName));
    }

    static void AppendDefinition(StringBuilder text, DefinitionRecord* definition, bool isQualified)
    {
        if (isQualified && definition->DeclaringType != null)
        {
            AppendDefinition(text, definition->DeclaringType->Definition, true);
            text.Append('+');
        }
        foreach (char c in OwnName(definition, isQualified))
            text.Append(c is ',' or '+' or '&' or '*' or '[' or ']' or '\\' ? "\\" : "").Append(c);
    }

    static void AppendArguments(StringBuilder text, TypeRecord* type, bool isFull)
    {
        const TypeNameFormatFlags full =
            TypeNameFormatFlags.FormatNamespace | TypeNameFormatFlags.FormatFullInst | TypeNameFormatFlags.FormatAssembly;
        for (int i = 0; i < type->ArgumentCount; i++)
        {
            text.Append(i == 0 ? '[' : ',').Append(isFull ? "[" : "");
            Append(text, type->Argument(i), isFull ? full : TypeNameFormatFlags.FormatNamespace);
            text.Append(isFull ? "]" : "");
        }
        text.Append(']');
    }

    static void AppendFunctionPointer(StringBuilder text, TypeRecord* type, TypeNameFormatFlags flags)
    {
        Append(text, type->Argument(0), flags);
        text.Append('(');
        for (int i = 1; i < type->ArgumentCount; i++)
            Append(text.Append(i > 1 ? ", " : ""), type->Argument(i), flags);
        text.Append(')');
    }
}

// Writes the half of Harness.cs's class that calls every public method of the Arm classes that monocc supports.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.Intrinsics.Arm;

static class Generator
{
    static readonly Random random = new(1);

    static string NameOf(Type type) =>
        type.IsPointer ? NameOf(type.GetElementType()!) + "*"
        : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(",", type.GenericTypeArguments.Select(NameOf))}>"
        : type.IsNested ? $"{type.DeclaringType!.Name}.{type.Name}"
        : type.Name;

    static Type LaneOf(Type type) => type.IsGenericType ? LaneOf(type.GenericTypeArguments[0]) : type;

    static bool IsImmediate(ParameterInfo parameter) =>
        parameter.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "ConstantExpectedAttribute");

    /// <summary>A constant that is mostly in range, or a value that is known only at run time, and often is not.</summary>
    static string Immediate(ParameterInfo parameter, bool isConstant)
    {
        bool isShift = parameter.Member.Name.StartsWith("Shift");
        // .NET itself crashes on a variable index into a tuple's vectors.
        isConstant |= ((MethodInfo)parameter.Member).GetParameters().Any(other => other.ParameterType.Name.StartsWith("ValueTuple"));
        return isConstant ? $"{(isShift ? 1 + random.Next(7) : random.Next(2))}" : isShift ? "Below(66)" : "Below(Below(2) == 0 ? 4 : 18)";
    }

    static string Argument(ParameterInfo parameter, bool isConstant)
    {
        string type = NameOf(parameter.ParameterType);
        return IsImmediate(parameter) ? Immediate(parameter, isConstant)
            : parameter.ParameterType.IsPointer ? $"({type})(Memory - 16)"
            : $"{(parameter.Name is "count" or "byteIndexes" && random.Next(3) > 0 ? "Indices" : "Next")}<{type}, {NameOf(LaneOf(parameter.ParameterType))}>()";
    }

    static string Case(MethodInfo method, bool isConstant)
    {
        string name = $"{NameOf(method.DeclaringType!)}.{method.Name}";
        string call = $"{name}({string.Join(", ", method.GetParameters().Select(parameter => Argument(parameter, isConstant)))})";
        return $"Run(\"{call}\", static () => {(method.ReturnType == typeof(void) ? call : $"Note({call})")});";
    }

    static void Main()
    {
        Console.WriteLine("using System; using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.Arm;");
        Console.WriteLine("static unsafe partial class Harness { const int Rounds = 200; static void RunAll() {");
        foreach (Type type in new[] { typeof(ArmBase), typeof(AdvSimd), typeof(Crc32) }.SelectMany(type => new[] { type, type.GetNestedType("Arm64")! }))
        {
            Console.WriteLine($"if (Begin(\"{NameOf(type)}\", {NameOf(type)}.IsSupported)) {{");
            foreach (MethodInfo method in type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly))
            {
                if (!method.IsSpecialName)
                    Console.WriteLine(Case(method, isConstant: true));
                if (method.GetParameters().Any(IsImmediate))
                    Console.WriteLine(Case(method, isConstant: false));
            }
            Console.WriteLine("}");
        }
        Console.WriteLine("} }");
    }
}

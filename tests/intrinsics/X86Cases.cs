// Writes the half of Harness.cs's class that calls every public method of the X86 classes that monocc supports.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using System.Runtime.Intrinsics.X86;

static class Generator
{
    static readonly Random random = new(1);
    static readonly HashSet<string> shapesSeen = [];

    static string NameOf(Type type) =>
        type.IsPointer ? NameOf(type.GetElementType()!) + "*"
        : type == typeof(void) ? "void"
        : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(",", type.GenericTypeArguments.Select(NameOf))}>"
        : type.IsNested ? $"{NameOf(type.DeclaringType!)}.{type.Name}"
        : type == typeof(nint) ? "nint"
        : type == typeof(nuint) ? "nuint"
        : type.Name;

    static bool IsImmediate(ParameterInfo parameter) =>
        parameter.CustomAttributes.Any(attribute => attribute.AttributeType.Name == "ConstantExpectedAttribute");

    /// <summary>Constants, and for one overload of each shape a value that is known only at run time.</summary>
    static IEnumerable<string> ImmediatesOf(MethodInfo method)
    {
        ParameterInfo? parameter = method.GetParameters().FirstOrDefault(IsImmediate);
        if (parameter == null)
            return [""];
        // .NET 10.0 crashes on a rounding mode outside the enum, and rejects a fused operation with a constant ToEven.
        string[] choices = parameter.Name == "scale" ? [$"{1 << random.Next(4)}", "Below(10)"]
            : parameter.ParameterType == typeof(FloatRoundingMode) ? [$"{9 + random.Next(3)}", "8 + Below(4)"]
            : parameter.ParameterType.IsEnum ? [$"(FloatComparisonMode){random.Next(32)}", "(FloatComparisonMode)Below(34)"]
            : [$"{random.Next(random.Next(2) == 0 ? 20 : 256)}", "Count()"];
        string shape = $"{method.DeclaringType} {method.Name} {method.GetParameters().Length} {(IsReal(method.ReturnType) ? method.ReturnType : null)}";
        return shapesSeen.Add(shape) ? choices : choices[..1];
    }

    static bool IsReal(Type type) => type == typeof(float) || type == typeof(double) || type.GenericTypeArguments.Any(IsReal);

    static string Argument(MethodInfo method, ParameterInfo parameter)
    {
        string type = NameOf(parameter.ParameterType);
        if (parameter.ParameterType.IsPointer)
            return $"({type})Memory";
        if (!parameter.ParameterType.IsGenericType)
            return $"Next<{type}, {type}>()";
        bool isSmall = parameter.Name == "count" || (parameter.Name == "index" && method.Name.StartsWith("Gather"));
        string source = !isSmall ? "Next" : parameter.Name == "count" ? "Counts" : "Indices";
        return $"{source}<{type}, {NameOf(parameter.ParameterType.GenericTypeArguments[0])}>()";
    }

    static string Case(MethodInfo method, string immediate)
    {
        IEnumerable<string> arguments = method.GetParameters()
            .Select(parameter => IsImmediate(parameter) ? $"({NameOf(parameter.ParameterType)})({immediate})" : Argument(method, parameter));
        string name = $"{NameOf(method.DeclaringType!)}.{method.Name}", call = $"{name}({string.Join(", ", arguments)})";
        string label = $"{name}({string.Join(",", method.GetParameters().Select(parameter => NameOf(parameter.ParameterType)))}) {immediate}";
        return $"\"{label}\", static () => {(method.ReturnType == typeof(void) ? call : $"Note({call})")}";
    }

    static Type Find(string name) => Type.GetType($"{typeof(Sse).Namespace}.{name.Replace('.', '+')}", throwOnError: true)!;

    static void Main(string[] classes)
    {
        Console.WriteLine("using System; using System.Runtime.Intrinsics; using System.Runtime.Intrinsics.X86;");
        Console.WriteLine("#pragma warning disable SYSLIB5004");
        Console.WriteLine("static unsafe partial class Harness { const int Rounds = 1000; static void RunAll() {");
        Console.WriteLine("Console.WriteLine(X86Base.CpuId(0, 0));");
        foreach (Type type in classes.Select(Find).SelectMany(type => type.GetNestedType("X64") is { } x64 ? [type, x64] : new[] { type }))
        {
            Console.WriteLine($"if (Begin(\"{NameOf(type)}\", {NameOf(type)}.IsSupported)) {{");
            foreach (MethodInfo method in type.GetMethods(BindingFlags.Public | BindingFlags.Static | BindingFlags.DeclaredOnly))
                if (!method.IsSpecialName && method.Name != nameof(X86Base.CpuId))
                    foreach (string immediate in ImmediatesOf(method))
                        Console.WriteLine($"Run({Case(method, immediate)});");
            Console.WriteLine("}");
        }
        Console.WriteLine("} }");
    }
}

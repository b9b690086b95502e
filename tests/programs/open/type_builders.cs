using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.InteropServices;

// The build sees one implementation of each of these, so it must not take that to be all.
public abstract class Shape
{
    public virtual string Name => "shape";
    public virtual int Corners() => 0;
}

public sealed class Circle : Shape, IGreeter
{
    public string Greet() => "round";
}

public interface IGreeter
{
    string Greet();
}

static class Program
{
    const MethodAttributes Overrides = MethodAttributes.Public | MethodAttributes.Virtual;

    static ModuleBuilder NewModule() => AssemblyBuilder.DefineDynamicAssembly(new("Made"), AssemblyBuilderAccess.Run).DefineDynamicModule("Made");

    static void Returns(MethodBuilder method, string text)
    {
        method.GetILGenerator().Emit(OpCodes.Ldstr, text);
        method.GetILGenerator().Emit(OpCodes.Ret);
    }

    static void Show(Shape shape) => Console.WriteLine($"{shape.Name} {shape.Corners()} {((IGreeter)shape).Greet()} {shape.GetType()}");

    static void Subclasses()
    {
        Show(new Circle());
        foreach (string name in new[] { "square", "star" }) // Two assemblies of one name, with one type's name.
        {
            TypeBuilder type = NewModule().DefineType("Shapes.New", TypeAttributes.Public, typeof(Shape), [typeof(IGreeter)]);
            Returns(type.DefineMethod("get_Name", Overrides, typeof(string), []), name);
            MethodBuilder greet = type.DefineMethod("Hidden", MethodAttributes.Private | MethodAttributes.Virtual, typeof(string), []);
            Returns(greet, "pointed");
            type.DefineMethodOverride(greet, typeof(IGreeter).GetMethod("Greet"));
            Show((Shape)Activator.CreateInstance(type.CreateType()));
        }
    }

    // Members are added to two types in turn, and the first names the second before that is created.
    static void Generics()
    {
        ModuleBuilder module = NewModule();
        TypeBuilder user = module.DefineType("User", TypeAttributes.Public), box = module.DefineType("Box`1", TypeAttributes.Public);
        GenericTypeParameterBuilder item = box.DefineGenericParameters("T")[0];
        FieldBuilder value = box.DefineField("Value", item, FieldAttributes.Public);
        Type ofLong = box.MakeGenericType(typeof(long));
        user.DefineField("Spare", ofLong, FieldAttributes.Public);
        ConstructorBuilder constructor = box.DefineDefaultConstructor(MethodAttributes.Public);
        ILGenerator il = user.DefineMethod("Make", MethodAttributes.Public | MethodAttributes.Static, ofLong, [typeof(long)]).GetILGenerator();
        box.DefineField("Later", typeof(int), FieldAttributes.Public);
        il.Emit(OpCodes.Newobj, TypeBuilder.GetConstructor(ofLong, constructor));
        il.Emit(OpCodes.Dup);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Stfld, TypeBuilder.GetField(ofLong, value));
        il.Emit(OpCodes.Ret);

        Type created = user.CreateType();
        box.CreateType();
        object made = created.GetMethod("Make").Invoke(null, [42L]);
        Console.WriteLine($"{made} {string.Join(", ", made.GetType().GetFields().Select(field => $"{field} = {field.GetValue(made)}"))}");
        Console.WriteLine($"{created.Assembly.IsDynamic} {created.Assembly.FullName} {AppDomain.CurrentDomain.GetAssemblies().Contains(created.Assembly)}");
    }

    static void Descriptions()
    {
        ModuleBuilder module = NewModule();
        EnumBuilder colour = module.DefineEnum("Colour", TypeAttributes.Public, typeof(byte));
        colour.DefineLiteral("Red", (byte)3);
        TypeBuilder pair = module.DefineType("Pair", TypeAttributes.Public | TypeAttributes.Sealed, typeof(ValueType));
        pair.SetCustomAttribute(new(typeof(StructLayoutAttribute).GetConstructor([typeof(LayoutKind)]), [LayoutKind.Sequential],
            [typeof(StructLayoutAttribute).GetField("Pack")], [1]));
        pair.SetCustomAttribute(new(typeof(ObsoleteAttribute).GetConstructor([typeof(string)]), ["old"]));
        pair.DefineField("Colour", colour.CreateType(), FieldAttributes.Public);
        pair.DefineField("Count", typeof(int), FieldAttributes.Public);
        MethodBuilder getter = pair.DefineMethod("get_Label", MethodAttributes.Public, typeof(string), []);
        Returns(getter, "label");
        pair.DefineProperty("Label", 0, typeof(string), []).SetGetMethod(getter);

        Type type = pair.CreateType();
        Console.WriteLine($"{Enum.ToObject(colour.CreateType(), 3)} {Marshal.SizeOf(type)} {type.GetCustomAttribute<ObsoleteAttribute>().Message}");
        Console.WriteLine(type.GetProperty("Label").GetValue(Activator.CreateInstance(type)));

        MethodBuilder length = module.DefinePInvokeMethod("strlen", "libc", MethodAttributes.Public | MethodAttributes.Static,
            CallingConventions.Standard, typeof(nint), [typeof(string)], CallingConvention.Cdecl, CharSet.Ansi);
        length.SetImplementationFlags(MethodImplAttributes.PreserveSig);
        module.CreateGlobalFunctions();
        Console.WriteLine(module.GetMethod("strlen").Invoke(null, ["four"]));
    }

    static void Unfinished()
    {
        try
        {
            NewModule().DefineType("Lazy", TypeAttributes.Public, null, [typeof(IGreeter)]).CreateType();
        }
        catch (TypeLoadException failure)
        {
            Console.WriteLine(failure.Message);
        }

        TypeBuilder outer = NewModule().DefineType("Outer", TypeAttributes.Public);
        TypeBuilder inner = outer.DefineNestedType("Inner", TypeAttributes.NestedPublic | TypeAttributes.Sealed, typeof(ValueType));
        outer.DefineField("Part", inner, FieldAttributes.Public);
        AppDomain.CurrentDomain.TypeResolve += (_, wanted) => wanted.Name.EndsWith("Inner") ? inner.CreateType().Assembly : null;
        Console.WriteLine(outer.CreateType().GetField("Part").FieldType);
    }

    static int Guarded(string text)
    {
        try
        {
            return int.Parse(text);
        }
        catch (FormatException)
        {
            return 0;
        }
    }

    static void Bodies()
    {
        MethodBody body = typeof(Program).GetMethod(nameof(Guarded), BindingFlags.Static | BindingFlags.NonPublic).GetMethodBody();
        Console.WriteLine($"{body.GetILAsByteArray().Length} {body.MaxStackSize} {body.InitLocals} {string.Join(", ", body.LocalVariables)}");
        Console.WriteLine(body.ExceptionHandlingClauses.Single());
        Console.WriteLine(typeof(IGreeter).GetMethod("Greet").GetMethodBody() == null);
    }

    static void Main()
    {
        Subclasses();
        Generics();
        Descriptions();
        Unfinished();
        Bodies();
        Console.WriteLine(File.ReadLines("/proc/self/maps").Any(line => line.Contains(" rwx")));
        Console.WriteLine(File.Exists(typeof(List<>).Assembly.Location) && File.Exists(typeof(Program).Assembly.Location));
    }
}

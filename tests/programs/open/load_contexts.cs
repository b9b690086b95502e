using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.Loader;

public interface IPlugIn
{
    string Describe();
}

sealed class PlugInContext(string name, string helperSays) : AssemblyLoadContext(name)
{
    protected override Assembly Load(AssemblyName wanted)
    {
        if (wanted.Name != "Helper")
            return null;
        Console.WriteLine($"{Name} loads {wanted.Name}");
        return LoadFromStream(Program.Helper(helperSays));
    }
}

static class Program
{
    static MemoryStream Save(string name, Action<TypeBuilder> define)
    {
        var assembly = new PersistedAssemblyBuilder(new(name), typeof(object).Assembly);
        TypeBuilder type = assembly.DefineDynamicModule(name).DefineType(name, TypeAttributes.Public);
        define(type);
        type.CreateType();
        var stream = new MemoryStream();
        assembly.Save(stream);
        stream.Position = 0;
        return stream;
    }

    public static MemoryStream Helper(string text) => Save("Helper", type =>
    {
        ILGenerator il = type.DefineMethod("Say", MethodAttributes.Public | MethodAttributes.Static, typeof(string), []).GetILGenerator();
        il.Emit(OpCodes.Ldstr, text);
        il.Emit(OpCodes.Ret);
    });

    static IPlugIn Make(Assembly assembly) => (IPlugIn)assembly.CreateInstance("PlugIn");

    static void Main()
    {
        MethodInfo say = new AssemblyLoadContext("scratch").LoadFromStream(Helper("")).GetType("Helper").GetMethod("Say");
        string path = Path.GetFullPath("PlugIn.dll");
        File.WriteAllBytes(path, Save("PlugIn", type =>
        {
            type.AddInterfaceImplementation(typeof(IPlugIn));
            ILGenerator il = type.DefineMethod("Describe", MethodAttributes.Public | MethodAttributes.Virtual, typeof(string), []).GetILGenerator();
            il.Emit(OpCodes.Call, say);
            il.Emit(OpCodes.Ret);
        }).ToArray());

        PlugInContext first = new("first", "one"), second = new("second", "two");
        Assembly one = first.LoadFromAssemblyPath(path), two = second.LoadFromAssemblyPath(path);
        Console.WriteLine($"{one == two} {one.FullName == two.FullName} {one.GetType("PlugIn") == two.GetType("PlugIn")}");
        Console.WriteLine($"{first.LoadFromAssemblyPath(path) == one} {one.Location == path} {AssemblyLoadContext.GetLoadContext(two).Name}");
        Console.WriteLine(Make(one).Describe());
        Console.WriteLine(Make(two).Describe());
        Console.WriteLine(string.Join(' ', first.Assemblies.Select(assembly => assembly.GetName().Name)));

        try
        {
            Make(new AssemblyLoadContext("bare").LoadFromAssemblyPath(path)).Describe();
        }
        catch (FileNotFoundException)
        {
            Console.WriteLine("no helper");
        }

        try
        {
            first.LoadFromStream(Helper("another"));
        }
        catch (FileLoadException)
        {
            Console.WriteLine("a context has one of each name");
        }

        AppDomain.CurrentDomain.AssemblyResolve += (_, wanted) => wanted.Name.StartsWith("Helper") ? Assembly.Load(Helper("by event").ToArray()) : null;
        Console.WriteLine(Make(AssemblyLoadContext.Default.LoadFromAssemblyPath(path)).Describe());
    }
}

// Writes, to the given folder, one library for each limit on input. Each has a method that is just beyond it.
using System;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Reflection.Emit;
using static System.Reflection.Emit.OpCodes;

void Write(string name, Action<ILGenerator, Type> emit, string typeName = "Limits")
{
    var assembly = new PersistedAssemblyBuilder(new AssemblyName(name), typeof(object).Assembly);
    TypeBuilder type = assembly.DefineDynamicModule(name).DefineType(typeName);
    ILGenerator il = type.DefineMethod("Method", MethodAttributes.Static, typeof(void), [typeof(int)]).GetILGenerator();
    emit(il, type);
    il.Emit(Ret);
    type.CreateType();
    assembly.Save(Path.Combine(args[0], name + ".dll"));
}

void Repeat(int count, params Action[] steps)
{
    for (int i = 0; i < count; i++)
        Array.ForEach(steps, step => step());
}

Write("long", (il, _) => Repeat((8 << 20) / 9 + 1, () => il.Emit(Ldc_I8, 0L)));

Write("clauses", (il, _) => Repeat(20_001, () => il.BeginExceptionBlock(), il.BeginFinallyBlock, il.EndExceptionBlock));

Write("nested", (il, _) =>
{
    Repeat(1001, () => il.BeginExceptionBlock());
    Repeat(1001, il.BeginFaultBlock, il.EndExceptionBlock);
});

Write("stack", (il, _) =>
{
    Label end = il.DefineLabel();
    Repeat(2011, () => il.Emit(Ldarg_0));
    il.Emit(Switch, Enumerable.Repeat(end, 2010).ToArray());
    il.MarkLabel(end);
    Repeat(2010, () => il.Emit(Pop));
});

Write("listing", (il, type) => Repeat(3000, () => il.Emit(Ldtoken, type), () => il.Emit(Pop)), new string('N', 30_000));

// Writes an assembly of IL that C# never produces. Its Main prints what each case returns or throws.
using System;
using System.IO;
using System.Reflection;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using System.Runtime.InteropServices;
using static System.Reflection.Emit.OpCodes;

var assembly = new PersistedAssemblyBuilder(new AssemblyName("cases"), typeof(object).Assembly);
TypeBuilder type = assembly.DefineDynamicModule("cases").DefineType("Cases", TypeAttributes.Public);
MethodBuilder main = Define("Main", typeof(void));
ILGenerator report = main.GetILGenerator();
Type i4 = typeof(int), i8 = typeof(long), r8 = typeof(double);

MethodBuilder Define(string name, Type result, params Type[] parameters) =>
    type.DefineMethod(name, MethodAttributes.Public | MethodAttributes.Static, result, parameters);

// Each operand follows its opcode. A lone label marks its place, and an action runs.
void Emit(ILGenerator il, params object[] code)
{
    for (int i = 0; i < code.Length; i++)
    {
        if (code[i] is Label label) il.MarkLabel(label);
        else if (code[i] is Delegate action) action.DynamicInvoke();
        else if (((OpCode)code[i]).OperandType == OperandType.InlineNone) il.Emit((OpCode)code[i]);
        else il.Emit((OpCode)code[i], (dynamic)code[++i]);
    }
}

void Case(string name, Type result, Func<ILGenerator, object[]> code)
{
    MethodBuilder method = Define(name, result);
    Emit(method.GetILGenerator(), [.. code(method.GetILGenerator()), Ret]);
    MethodInfo write = typeof(Console).GetMethod("WriteLine", [typeof(string), typeof(object)]);
    report.BeginExceptionBlock();
    Emit(report, Ldstr, name + ": {0}", Call, method, Box, result, Call, write);
    report.BeginCatchBlock(typeof(Exception));
    Emit(report, Call, typeof(object).GetMethod("GetType"), Stloc_0, Ldstr, name + " threw {0}", Ldloc_0, Call, write);
    report.EndExceptionBlock();
}

report.DeclareLocal(typeof(object));
MethodBuilder subtract = Define("Subtract", i4, i4, i4), jumper = Define("Jumper", i4, i4, i4);
Emit(subtract.GetILGenerator(), Ldarg_0, Ldarg_1, Sub, Ret);
Emit(jumper.GetILGenerator(), Ldc_I4, 50, Starg_S, (byte)0, Jmp, subtract);
Case("jmp", i4, _ => [Ldc_I4_1, Ldc_I4_8, Call, jumper]);

// Ten million tail calls between methods of different signatures would overflow any stack.
MethodBuilder even = Define("Even", i8, i4, i8), odd = Define("Odd", i8, i8, r8, i4);
ILGenerator evenIl = even.GetILGenerator();
Label more = evenIl.DefineLabel();
Emit(evenIl, Ldarg_0, Brtrue, more, Ldarg_1, Ret, more, Ldarg_1, Ldc_R8, 2.0, Ldarg_0, Tailcall, Call, odd, Ret);
Emit(odd.GetILGenerator(), Ldarg_2, Ldc_I4_1, Sub, Ldarg_0, Ldarg_1, Conv_I8, Add, Tailcall, Call, even, Ret);
Case("tail", i8, _ => [Ldc_I4, 10_000_000, Ldc_I8, 0L, Call, even]);

Case("calli", i4, il => [Ldc_I4_7, Ldc_I4_2, Ldftn, subtract,
    () => il.EmitCalli(Calli, CallingConventions.Standard, i4, [i4, i4], null)]);
Case("ckfinite", r8, _ => [Ldc_R8, 1.5, Ckfinite]);
Case("ckfinite of NaN", r8, _ => [Ldc_R8, double.NaN, Ckfinite]);
Case("blocks", i8, il => [() => il.DeclareLocal(typeof(nint)), Ldc_I4, 32, Localloc, Stloc_0,
    Ldloc_0, Ldc_I4, 0x1AB, Ldc_I4_3, Initblk, Ldloc_0, Ldc_I4, 10, Add, Ldloc_0, Ldc_I4_4, Unaligned, (byte)1, Cpblk,
    Ldloc_0, Ldc_I4, 9, Add, Unaligned, (byte)1, Volatile, Ldind_I8]);
Case("empty localloc", i8, _ => [Ldc_I4_0, Localloc, Conv_I8]);
Case("small localloc", i8, _ => [Ldc_I4_1, Localloc, Dup, Ldc_I8, -2L, Stind_I8, Ldind_I8]);
FieldBuilder first = type.DefineField("First", i8, FieldAttributes.Static), second = type.DefineField("Second", i8, FieldAttributes.Static);
Case("neighbouring statics", i8, _ => [Ldsflda, first, Ldc_I4_8, Add, Ldc_I8, 5L, Stind_I8, Ldsfld, second]);
Case("cpobj", typeof(decimal), il => [() => il.DeclareLocal(typeof(decimal)), Ldloca_S, (byte)0,
    Ldsflda, typeof(decimal).GetField("MinusOne"), Cpobj, typeof(decimal), Ldloc_0]);
Case("typed reference", i4, il => [() => il.DeclareLocal(i4), Ldloca_S, (byte)0, Mkrefany, i4, Refanyval, i4, Ldc_I4_5, Stind_I4, Ldloc_0]);
Case("wrong typed reference", i8, il => [() => il.DeclareLocal(i4), Ldloca_S, (byte)0, Mkrefany, i4, Refanyval, i8, Ldind_I8]);
Case("refanytype", typeof(Type), il => [() => il.DeclareLocal(r8), Ldloca_S, (byte)0, Mkrefany, r8, Refanytype,
    Call, typeof(Type).GetMethod("GetTypeFromHandle")]);
Case("unbox in place", i4, _ => [Ldc_I4_1, Box, i4, Dup, Unbox, i4, Ldc_I4_6, Stind_I4, Unbox_Any, i4]);
Case("small local", i4, il => [() => il.DeclareLocal(typeof(sbyte)), Ldc_I4, 0x1FE, Stloc_0, Ldloc_0]);
Case("int and native int", i8, _ => [Ldc_I4_M1, Ldc_I8, 1L << 40, Conv_I, Add, Conv_I8]);
Case("float and double", r8, _ => [Ldc_R4, 0.1f, Ldc_R8, 0.1, Add]);
Case("unordered", i4, _ => [Ldc_R8, double.NaN, Ldc_R8, 1.0, Clt_Un]);
Case("stack across a loop", i4, il =>
{
    Label top = il.DefineLabel();
    return [Ldc_I4_1, top, Ldc_I4_3, Mul, Dup, Ldc_I4, 1000, Blt, top];
});
Case("merge of float and double", r8, il =>
{
    Label wide = il.DefineLabel(), done = il.DefineLabel();
    return [Call, typeof(Environment).GetMethod("get_ProcessorCount"), Brtrue, wide, Ldc_R4, 1f, Br, done, wide, Ldc_R8, 0.1, done];
});
Case("fault", i4, il => [() => il.DeclareLocal(i4), () => il.BeginExceptionBlock(),
    () => il.BeginExceptionBlock(), Nop, il.BeginFaultBlock, Ldc_I4_1, Stloc_0, il.EndExceptionBlock,
    () => il.BeginExceptionBlock(), Ldnull, Throw, il.BeginFaultBlock, Ldloc_0, Ldc_I4_2, Add, Stloc_0, il.EndExceptionBlock,
    () => il.BeginCatchBlock(typeof(object)), Pop, il.EndExceptionBlock, Ldloc_0]);
Case("throw a string", typeof(object), il => [() => il.DeclareLocal(typeof(object)), () => il.BeginExceptionBlock(),
    Ldstr, "text", Throw, () => il.BeginCatchBlock(typeof(object)), Stloc_0, il.EndExceptionBlock, Ldloc_0]);

foreach (FieldInfo field in typeof(OpCodes).GetFields())
{
    if (!field.Name.StartsWith("Conv_Ovf"))
        continue;
    var conversion = (OpCode)field.GetValue(null);
    foreach (long value in new[] { -1, 128, 65535, int.MinValue, uint.MaxValue, long.MinValue })
    {
        Case($"{conversion} of int64 {value}", i8, _ => [Ldc_I8, value, conversion, Conv_I8]);
        Case($"{conversion} of int32 {value}", i8, _ => [Ldc_I4, (int)value, conversion, Conv_I8]);
        Case($"{conversion} of float64 {value}", i8, _ => [Ldc_R8, value + 0.5, conversion, Conv_I8]);
    }
}

report.Emit(Ret);
type.CreateType();
MetadataBuilder metadata = assembly.GenerateMetadata(out BlobBuilder code, out BlobBuilder data);
var image = new BlobBuilder();
new ManagedPEBuilder(PEHeaderBuilder.CreateExecutableHeader(), new MetadataRootBuilder(metadata), code, data,
    entryPoint: MetadataTokens.MethodDefinitionHandle(main.MetadataToken)).Serialize(image);
File.WriteAllBytes(args[0], image.ToArray());

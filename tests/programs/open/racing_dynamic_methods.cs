// Several threads are the first to use one DynamicMethod, as they are when a compiled query has a nested lambda.
using System;
using System.Linq;
using System.Reflection.Emit;
using System.Threading;

Type[] types = [.. typeof(object).Assembly.GetExportedTypes().Where(type => type.IsEnum).OrderBy(type => type.FullName).Take(40)];

// Each counts down through the other. Its many tokens take a while to bind.
void Write(DynamicMethod method, DynamicMethod other, int step)
{
    ILGenerator il = method.GetILGenerator();
    Label done = il.DefineLabel();
    for (int i = 0; i < 400; i++)
    {
        il.Emit(OpCodes.Ldtoken, types[i % types.Length]);
        il.Emit(OpCodes.Pop);
    }
    il.Emit(OpCodes.Ldarg_0);
    il.Emit(OpCodes.Dup);
    il.Emit(OpCodes.Brfalse, done);
    il.Emit(OpCodes.Ldc_I4_1);
    il.Emit(OpCodes.Sub);
    il.Emit(OpCodes.Call, other);
    il.Emit(OpCodes.Ldc_I4, step);
    il.Emit(OpCodes.Add);
    il.MarkLabel(done);
    il.Emit(OpCodes.Ret);
}

const int Rounds = 150, Threads = 4;
DynamicMethod[] pair = [];
long total = 0;
using var start = new Barrier(Threads, _ =>
{
    pair = [new("Even", typeof(int), [typeof(int)]), new("Odd", typeof(int), [typeof(int)])];
    Write(pair[0], pair[1], 1);
    Write(pair[1], pair[0], 100);
});
Thread[] threads = [.. Enumerable.Range(0, Threads).Select(index => new Thread(() =>
{
    for (int round = 0; round < Rounds; round++)
    {
        start.SignalAndWait();
        Thread.SpinWait(index * round * 10);
        DynamicMethod method = pair[round % 2 == 0 ? 0 : index % 2];
        Interlocked.Add(ref total, index == 3 ? (int)method.Invoke(null, [5]) : method.CreateDelegate<Func<int, int>>()(5));
    }
}))];
Array.ForEach(threads, thread => thread.Start());
Array.ForEach(threads, thread => thread.Join());
Console.WriteLine(total);

var empty = new DynamicMethod("Empty", typeof(int), [typeof(int)]);
try { empty.CreateDelegate<Func<int, int>>(); }
catch (InvalidOperationException problem) { Console.WriteLine(problem.Message); }

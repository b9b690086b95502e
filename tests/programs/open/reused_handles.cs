// Reflection remembers its answers by address, and a dynamic method that has gone leaves its addresses to the next.
using System;
using System.Reflection.Emit;

Type[] types = [typeof(int), typeof(long), typeof(short)];
int wrong = 0, refused = 0;
for (int i = 0; i < 1500; i++)
{
    Type type = types[i % types.Length];
    var method = new DynamicMethod($"M{i}", type, []);
    ILGenerator il = method.GetILGenerator();
    if (i % 7 != 0) // Otherwise it has nothing to return.
        il.Emit(OpCodes.Ldc_I4, i);
    if (type == typeof(long))
        il.Emit(OpCodes.Conv_I8);
    il.Emit(OpCodes.Ret);
    try
    {
        for (int again = 0; again < 2; again++)
        {
            Delegate made = method.CreateDelegate(typeof(Func<>).MakeGenericType(type));
            wrong += Convert.ToInt32(made.DynamicInvoke()) == i && made.Method.Name == $"M{i}" ? 0 : 1;
        }
    }
    catch (Exception problem) when (problem.GetBaseException() is InvalidProgramException)
    {
        refused++;
    }
    if (i % 50 == 49)
    {
        GC.Collect();
        GC.WaitForPendingFinalizers();
    }
}
Console.WriteLine($"{wrong} wrong, {refused} refused");

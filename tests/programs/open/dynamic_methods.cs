using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;
using System.Reflection;
using System.Reflection.Emit;
using System.Runtime.CompilerServices;
using System.Threading;

static class Program
{
    static int counter;

    static T Emit<T>(string name, Action<ILGenerator> body, object target = null) where T : Delegate
    {
        MethodInfo invoke = typeof(T).GetMethod("Invoke");
        IEnumerable<Type> parameters = invoke.GetParameters().Select(parameter => parameter.ParameterType);
        var method = new DynamicMethod(name, invoke.ReturnType, [.. target == null ? parameters : parameters.Prepend(target.GetType())], true);
        body(method.GetILGenerator());
        return target == null ? method.CreateDelegate<T>() : method.CreateDelegate<T>(target);
    }

    static void Tokens()
    {
        Console.WriteLine(Emit<Func<int, string>>("Describe", il =>
        {
            il.Emit(OpCodes.Ldstr, "{0} of {1}, {2}");
            il.Emit(OpCodes.Ldarg_1);
            il.Emit(OpCodes.Box, typeof(int));
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldfld, typeof(StrongBox<decimal>).GetField("Value"));
            il.Emit(OpCodes.Box, typeof(decimal));
            il.Emit(OpCodes.Ldtoken, typeof(List<Guid>[]));
            il.EmitCall(OpCodes.Call, typeof(Type).GetMethod("GetTypeFromHandle"), null);
            il.Emit(OpCodes.Call, typeof(string).GetMethod("Format", [typeof(string), typeof(object), typeof(object), typeof(object)]));
            il.Emit(OpCodes.Ret);
        }, new StrongBox<decimal>(2.5m))(7));

        Console.WriteLine(Emit<Func<int, int>>("Indirect", il =>
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Ldftn, typeof(Math).GetMethod("Abs", [typeof(int)]));
            il.EmitCalli(OpCodes.Calli, CallingConventions.Standard, typeof(int), [typeof(int)], null);
            il.Emit(OpCodes.Ret);
        })(-3));
    }

    static void Regions()
    {
        FieldInfo field = typeof(Program).GetField(nameof(counter), BindingFlags.Static | BindingFlags.NonPublic);
        Func<int, int> divide = Emit<Func<int, int>>("Divide", il =>
        {
            LocalBuilder result = il.DeclareLocal(typeof(int));
            il.BeginExceptionBlock();
            il.Emit(OpCodes.Ldc_I4, 100);
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Div);
            il.Emit(OpCodes.Stloc, result);
            il.BeginCatchBlock(typeof(ArithmeticException));
            il.Emit(OpCodes.Pop);
            il.Emit(OpCodes.Ldc_I4_M1);
            il.Emit(OpCodes.Stloc, result);
            il.BeginFinallyBlock();
            il.Emit(OpCodes.Ldloc, result);
            il.Emit(OpCodes.Stsfld, field);
            il.EndExceptionBlock();
            il.Emit(OpCodes.Ldloc, result);
            il.Emit(OpCodes.Ret);
        });
        Console.WriteLine($"{divide(5)} {counter} {divide(0)} {counter} {divide.Method.Name}");

        try
        {
            Emit<Action<string>>("Fail", il => il.ThrowException(typeof(FormatException)))("");
        }
        catch (FormatException failure)
        {
            Console.WriteLine(failure.StackTrace.Split('\n')[0]);
        }
    }

    static void Recursion()
    {
        var method = new DynamicMethod("Factorial", typeof(long), [typeof(long)]);
        ILGenerator il = method.GetILGenerator();
        Label more = il.DefineLabel();
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Brtrue, more);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Ret);
        il.MarkLabel(more);
        il.Emit(OpCodes.Ldarg_0);
        il.Emit(OpCodes.Dup);
        il.Emit(OpCodes.Ldc_I8, 1L);
        il.Emit(OpCodes.Sub);
        il.Emit(OpCodes.Call, method);
        il.Emit(OpCodes.Mul);
        il.Emit(OpCodes.Ret);
        Console.WriteLine(method.Invoke(null, [20L]));
    }

    static void RawIl()
    {
        var method = new DynamicMethod("Raw", typeof(string), []);
        DynamicILInfo info = method.GetDynamicILInfo();
        SignatureHelper locals = SignatureHelper.GetLocalVarSigHelper();
        locals.AddArgument(typeof(Version));
        info.SetLocalSignature(locals.GetSignature());
        info.SetCode([(byte)OpCodes.Ldstr.Value, .. BitConverter.GetBytes(info.GetTokenFor("raw")), (byte)OpCodes.Ret.Value], 1);
        Console.WriteLine(method.CreateDelegate<Func<string>>()());
    }

    static void Invalid()
    {
        try
        {
            Emit<Func<int>>("Empty", il => il.Emit(OpCodes.Ret))();
        }
        catch (InvalidProgramException)
        {
            Console.WriteLine("invalid");
        }
    }

    static Func<int> Constant(int value) => Emit<Func<int>>("Constant", il =>
    {
        il.Emit(OpCodes.Ldc_I4, value);
        il.Emit(OpCodes.Ret);
    });

    static void Churn()
    {
        long sum = 0;
        for (int i = 0; i < 600; i++)
        {
            sum += Constant(i)();
            if (i % 50 == 0)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }
        Console.WriteLine(sum);
    }

    // Nothing refers to the outer method while it waits for the others to come and go.
    static void RunningButUnreachable()
    {
        var thread = new Thread(() => Console.WriteLine(Emit<Func<Action, string>>("Outer", il =>
        {
            il.Emit(OpCodes.Ldarg_0);
            il.Emit(OpCodes.Callvirt, typeof(Action).GetMethod("Invoke"));
            il.Emit(OpCodes.Ldstr, "returned");
            il.Emit(OpCodes.Ret);
        })(Churn)));
        thread.Start();
        thread.Join();
    }

    static void LongLoop()
    {
        ParameterExpression i = Expression.Variable(typeof(long)), sum = Expression.Variable(typeof(long));
        LabelTarget done = Expression.Label(typeof(long));
        Console.WriteLine(Expression.Lambda<Func<long>>(Expression.Block([i, sum], Expression.Loop(Expression.IfThenElse(
            Expression.LessThan(i, Expression.Constant(1_000_000L)), Expression.AddAssign(sum, Expression.PostIncrementAssign(i)),
            Expression.Break(done, sum)), done))).Compile()());
    }

    static void Main()
    {
        Console.WriteLine(RuntimeFeature.IsDynamicCodeSupported);
        Tokens();
        Regions();
        Recursion();
        RawIl();
        Invalid();
        LongLoop();
        RunningButUnreachable();
        LongLoop();
    }
}

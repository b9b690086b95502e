// Stack traces name every frame, inlined or not, through rethrows, generics and state machines.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.ExceptionServices;
using System.Threading.Tasks;

namespace Shop;

static class Program
{
    class Shelf<T> { public T Take<TKey>(TKey key, T[] items, ref int at) => items[at]; }

    static int Divide(int a, int b) => a / b;
    static int Average(int[] items) => Divide(items.Length, items.Length);
    static void Rethrow() { try { Average([]); } catch (DivideByZeroException) { throw; } }
    static void Reset() { try { Average([]); } catch (Exception e) { throw e; } }
    static void Forward() { try { Average([]); } catch (Exception e) { ExceptionDispatchInfo.Throw(e); } }
    static void Generic() { int at = 3; new Shelf<string>().Take(1.5, [], ref at); }

    static async Task Later(int n) { await Task.CompletedTask; Divide(n, n); }
    static IEnumerable<int> Steps(int n) { yield return Divide(n, n); }
    static void Await() => Later(0).GetAwaiter().GetResult();
    static void Iterate() { foreach (int step in Steps(0)) { } }

    static void Show(Action body)
    {
        try { body(); }
        catch (Exception e) { Console.WriteLine($"{e.GetType().Name}\n{e.StackTrace}"); }
    }

    static void Main()
    {
        Show(Rethrow);
        Show(Reset);
        Show(Forward);
        Show(Generic);
        Show(Await);
        Show(Iterate);
        Console.WriteLine(Environment.StackTrace.Split('\n').Last());
    }
}

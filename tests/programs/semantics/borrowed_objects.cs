// Objects that are passed to methods which are not inlined. Some only read them; the rest keep them, each in another way.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Threading;

class Cell
{
    public int Value;
    public Cell Next;
    public string Text;

    public virtual void Keep() => Program.Kept = this;
    public void KeepSelf() => Program.Kept = this;
    public int Get() => Value;
    public Cell Self() => this;
    public Wide KeepWidely(Cell unused) { Program.Kept = this; return default; }
}

record struct Wide(long A, long B, long C, long D, long E);
sealed class Carrier(Cell cell) : Exception { public Cell Cell = cell; }
struct Pair { public Cell Cell; public int Count; }

static class Program
{
    const MethodImplOptions Apart = MethodImplOptions.NoInlining;
    public static Cell Kept;
    static Func<int> reader;

    [MethodImpl(Apart)] static int Sum(params int[] items) { int sum = 0; foreach (int item in items) sum += item; return sum; }
    [MethodImpl(Apart)] static int Unbox(object box) => box is int number ? number : -1;
    [MethodImpl(Apart)] static int Twice(Func<int, int> step) => step(step(1));
    [MethodImpl(Apart)] static void Name(Cell cell, int length) => cell.Text = new string('n', length);
    [MethodImpl(Apart)] static void Bump(ref int value) => value++;

    [MethodImpl(Apart)] static void InStatic(Cell cell) => Kept = cell;
    [MethodImpl(Apart)] static void InOther(Cell holder, Cell cell) => holder.Next = cell;
    [MethodImpl(Apart)] static void InOut(Cell cell, out Cell result) => result = cell;
    [MethodImpl(Apart)] static Cell Same(Cell cell) => cell;
    [MethodImpl(Apart)] static void ThroughResult(Cell cell) => Kept = Same(cell);
    [MethodImpl(Apart)] static Pair InStruct(Cell cell) => new() { Cell = cell, Count = 1 };
    [MethodImpl(Apart)] static void ThroughAddress(Cell cell) { ref Cell place = ref cell; Read(ref place); }
    [MethodImpl(Apart)] static void Read(ref Cell place) => Kept = place;
    [MethodImpl(Apart)] static void Virtually(Cell cell) => cell.Keep();
    [MethodImpl(Apart)] static void Atomically(Cell cell) => Interlocked.Exchange(ref Kept, cell);
    [MethodImpl(Apart)] static void InClosure(Cell cell) => reader = () => cell.Value;
    [MethodImpl(Apart)] static void Thrown(Cell cell) => throw new Carrier(cell);
    [MethodImpl(Apart)] static void InFinally(Cell cell) { try { Name(cell, 1); } finally { Kept = cell; } }
    [MethodImpl(Apart)] static void Deeply(Cell cell, int depth) { if (depth == 0) Kept = cell; else Deeply(cell, depth - 1); }
    [MethodImpl(Apart)] static void AfterCast(object cell) => Kept = (Cell)cell;

    [MethodImpl(Apart)]
    static void OnLaterTurn(Cell cell)
    {
        Cell first = null, second = null;
        for (int turn = 0; turn < 3; turn++)
            (Kept, second, first) = (second, first, cell);
    }

    [MethodImpl(Apart)] static int PassOn(Func<int, int> step) => step == null ? 0 : Twice(step);
    [MethodImpl(Apart)] static Wide Widely(Func<Cell, Wide> make) => make(null);
    [MethodImpl(Apart)] static void Run(Action action) => action();
    [MethodImpl(Apart)] static void KeepResult(Func<Cell> get) => Kept = get();
    [MethodImpl(Apart)] static void KeepTarget(Func<int> get) => Kept = (Cell)get.Target;
    [MethodImpl(Apart)] static void KeepTargetLater(Func<int> get) { get(); KeepTarget(get); }
    [MethodImpl(Apart)] static void KeepCopy(Action action) => ((Action)action.Clone())();

    static string Lent(int seed)
    {
        string text = "";
        for (int i = 1; i < 4; i++)
        {
            string name = new('c', i);
            int calls = 0;
            int result = PassOn(x => { name += calls++; Churn(); return x + seed; });
            text += $"{result} {calls} {name} {Widely(_ => new Wide(seed, i, name.Length, 4, 5)).C}; ";
        }
        return text;
    }

    [MethodImpl(Apart)] static ref int Inside(Cell cell) => ref cell.Value;
    [MethodImpl(Apart)] static ref int InsideNew(int value) => ref Inside(new Cell { Value = value });

    [MethodImpl(Apart)]
    static void Churn()
    {
        Span<long> stack = stackalloc long[512];
        stack.Fill(-1);
        GC.Collect();
        for (int i = 0; i < 20000; i++)
            GC.KeepAlive(new string('x', 3 + (int)stack[i & 511]));
    }

    static string Borrowed(int seed)
    {
        var cell = new Cell { Value = seed };
        int total = 0;
        for (int i = 1; i < 4; i++)
        {
            Name(cell, i);
            Bump(ref cell.Value);
            Churn();
            total += Sum(i, seed, cell.Text.Length) + Unbox(i * seed) + Twice(x => x * seed + i);
        }
        return $"{total} {cell.Value} {cell.Text}";
    }

    static void Main(string[] args)
    {
        Console.WriteLine(Borrowed(7 + args.Length));
        Console.WriteLine(Lent(7 + args.Length));
        List<Action<int>> ways =
        [
            n => InStatic(new Cell { Value = n }),
            n => { var holder = new Cell(); InOther(holder, new Cell { Value = n }); Kept = holder.Next; },
            n => InOut(new Cell { Value = n }, out Kept),
            n => Kept = Same(new Cell { Value = n }),
            n => ThroughResult(new Cell { Value = n }),
            n => Kept = InStruct(new Cell { Value = n }).Cell,
            n => ThroughAddress(new Cell { Value = n }),
            n => Virtually(new Cell { Value = n }),
            n => Atomically(new Cell { Value = n }),
            n => { try { Thrown(new Cell { Value = n }); } catch (Carrier carrier) { Kept = carrier.Cell; } },
            n => InFinally(new Cell { Value = n }),
            n => Deeply(new Cell { Value = n }, 9),
            n => AfterCast(new Cell { Value = n }),
            n => OnLaterTurn(new Cell { Value = n }),
            n => Run(new Cell { Value = n }.KeepSelf),
            n => Run(new Cell { Value = n }.Keep),
            n => Widely(new Cell { Value = n }.KeepWidely),
            n => KeepResult(new Cell { Value = n }.Self),
            n => KeepTarget(new Cell { Value = n }.Get),
            n => KeepTargetLater(new Cell { Value = n }.Get),
            n => KeepCopy(new Cell { Value = n }.KeepSelf),
            n => { Func<int> get = new Cell { Value = n }.Get; Twice(x => x); Kept = (Cell)get.Target; },
            n => Run(() => reader = () => n),
            n => InClosure(new Cell { Value = n }),
        ];
        for (int way = 0; way < ways.Count; way++)
        {
            ways[way](100 + way);
            Churn();
            Console.WriteLine(reader?.Invoke() ?? Kept.Value);
        }
        ref int inside = ref InsideNew(42);
        Churn();
        Console.WriteLine(inside);
    }
}

// A signal belongs to the threads that were waiting when it came, whatever happens to the handle next.
using System;
using System.Linq;
using System.Threading;

static class Program
{
    const int Patience = 20_000;

    static Func<T[]> Blocked<T>(int count, Func<T> wait)
    {
        var results = new T[count];
        Thread[] threads = [.. Enumerable.Range(0, count).Select(i => new Thread(() => results[i] = wait()))];
        foreach (Thread thread in threads)
        {
            thread.Start();
            while (thread.ThreadState != ThreadState.WaitSleepJoin)
                Thread.Sleep(1);
        }
        Thread.Sleep(100); // .NET sets that state just before the thread joins the queue.
        return () =>
        {
            Array.ForEach(threads, thread => thread.Join());
            return results;
        };
    }

    static void Show<T>(string name, Func<T[]> results) => Console.WriteLine($"{name}: {string.Join(" ", results())}");

    static void Main()
    {
        var gate = new ManualResetEvent(false);
        var passed = Blocked(4, () => gate.WaitOne(Patience));
        gate.Set();
        gate.Reset();
        Show("set and reset", passed);

        var turnstile = new AutoResetEvent(false);
        passed = Blocked(3, () => turnstile.WaitOne(Patience));
        for (int i = 0; i < 3; i++)
            turnstile.Set();
        Show($"one for each set, and {turnstile.WaitOne(0)} after", passed);

        var tickets = new Semaphore(0, 3);
        passed = Blocked(2, () => tickets.WaitOne(Patience));
        int before = tickets.Release(3);
        Show($"{before} before, then {tickets.WaitOne(0)} and {tickets.WaitOne(0)}", passed);

        var chosen = Blocked(1, () => WaitHandle.WaitAny([gate, turnstile, turnstile, tickets], Patience));
        turnstile.Set();
        tickets.Release();
        Show($"any, which leaves the ticket {tickets.WaitOne(0)}", chosen);

        passed = Blocked(1, () => WaitHandle.WaitAll([turnstile, gate], Patience));
        var behind = Blocked(1, () => turnstile.WaitOne(Patience));
        turnstile.Set();
        Show("past a wait for all", behind);
        turnstile.Set();
        gate.Set();
        Show($"all, which leaves {turnstile.WaitOne(0)}", passed);

        Console.WriteLine($"timed out: {turnstile.WaitOne(5)}, {turnstile.Set()}, {turnstile.WaitOne(0)}");
    }
}

// Small methods with a `finally`, which may be inlined: into a `try`, a filter, a handler and another `finally`.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using static System.Runtime.CompilerServices.MethodImplOptions;

static class Program
{
    static readonly List<int> steps = [];
    static readonly object gate = new();
    static int failing;

    [MethodImpl(NoInlining)]
    static bool Step(int number)
    {
        steps.Add(number);
        if ((failing >> number & 1) != 0)
            throw number % 2 == 0 ? new FormatException($"{number}") : new TimeoutException($"{number}");
        return true;
    }

    [MethodImpl(AggressiveInlining)]
    static bool Guarded(int first)
    {
        try { return Step(first); }
        finally { Step(first + 1); }
    }

    [MethodImpl(AggressiveInlining)]
    static void Nested()
    {
        try { Guarded(0); }
        finally { Guarded(2); }
    }

    [MethodImpl(AggressiveInlining)]
    static void Locked()
    {
        lock (gate)
            Step(0);
    }

    [MethodImpl(NoInlining)]
    static void InTry()
    {
        try { Nested(); }
        catch (FormatException) when (Step(4)) { Step(5); }
        finally { Step(6); }
    }

    [MethodImpl(NoInlining)]
    static void InFilter()
    {
        try { Guarded(0); }
        catch (Exception) when (Guarded(2)) { Step(4); }
        catch (TimeoutException) { Step(5); }
    }

    [MethodImpl(NoInlining)]
    static void InHandler()
    {
        try { Step(0); }
        catch (FormatException)
        {
            try { Guarded(1); }
            catch (TimeoutException) { Step(3); }
            throw;
        }
    }

    [MethodImpl(NoInlining)]
    static void InCleanup()
    {
        try { Step(0); }
        finally
        {
            try { Guarded(1); }
            catch (FormatException) { Step(3); }
        }
    }

    [MethodImpl(NoInlining)]
    static void InLoop()
    {
        for (int first = 0; first < 6; first += 2)
            try { Guarded(first); }
            catch (TimeoutException) { Step(6); }
    }

    [MethodImpl(NoInlining)]
    static void WithLock()
    {
        try { Locked(); }
        catch (FormatException) when (Step(Monitor.IsEntered(gate) ? 1 : 2)) { Step(Monitor.IsEntered(gate) ? 3 : 4); }
    }

    [MethodImpl(NoInlining)]
    static void Unguarded()
    {
        Nested();
        Step(4);
    }

    static void Main()
    {
        foreach (Action run in new Action[] { InTry, InFilter, InHandler, InCleanup, InLoop, WithLock, Unguarded })
        {
            var outcomes = new SortedSet<string>(StringComparer.Ordinal);
            for (failing = 0; failing < 1 << 7; failing++)
            {
                steps.Clear();
                string end = "";
                try { run(); }
                catch (Exception problem) { end = "!" + problem.Message; }
                outcomes.Add(string.Concat(steps) + end);
            }
            Console.WriteLine(string.Join(" ", outcomes.Prepend(Monitor.IsEntered(gate).ToString())));
        }
    }
}

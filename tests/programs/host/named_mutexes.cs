// The program runs itself as a second process.
// native: it starts itself as another process.
using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;

static class Program
{
    static Process Start(string job, string name)
    {
        string[] own = File.ReadAllText("/proc/self/cmdline").TrimEnd('\0').Split('\0');
        return Process.Start(new ProcessStartInfo(own[0], [.. own.Skip(1), job, name]) { RedirectStandardInput = true, RedirectStandardOutput = true });
    }

    static string Outcome(Func<object> step)
    {
        try
        {
            return step().ToString();
        }
        catch (Exception failure)
        {
            return failure.GetType().Name;
        }
    }

    static void Main(string[] arguments)
    {
        if (arguments is [string job, string given])
        {
            var shared = new Mutex(false, given, out bool isNew);
            Console.WriteLine($"{job}: {isNew} {shared.WaitOne(job == "try" ? 50 : -1)}");
            Console.ReadLine();
            if (job == "release")
                shared.ReleaseMutex();
            return;
        }

        string name = @"Global\" + Guid.NewGuid();
        Console.WriteLine(Mutex.TryOpenExisting(name, out _));
        using (var mutex = new Mutex(true, name, out bool createdNew))
        {
            using Mutex same = Mutex.OpenExisting(name);
            Console.WriteLine($"{createdNew} {same.WaitOne(0)}");
            same.ReleaseMutex();
            Process other = Start("try", name);
            Console.WriteLine(other.StandardOutput.ReadLine());
            other.StandardInput.Close();
            other.WaitForExit();
            mutex.ReleaseMutex();

            foreach (string ending in new[] { "release", "abandon" })
            {
                other = Start(ending, name);
                Console.WriteLine($"{other.StandardOutput.ReadLine()} {mutex.WaitOne(10)}");
                other.StandardInput.Close();
                Console.WriteLine(Outcome(() => mutex.WaitOne()));
                mutex.ReleaseMutex();
                other.WaitForExit();
            }
            Console.WriteLine(Outcome(() => WaitHandle.WaitAny([mutex, new ManualResetEvent(true)])));
        }
        Console.WriteLine($"{Mutex.TryOpenExisting(name, out _)} {Outcome(() => new Semaphore(1, 1, name))}");
    }
}

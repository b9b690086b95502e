using System.Collections.Concurrent;
using System.ComponentModel;
using System.Diagnostics;
using System.Globalization;
using System.Reflection;
using System.Security.Cryptography;
using System.Text;

/// <summary>The small change of console programs, and of the libraries that look through a program's types.</summary>
static class Basics
{
    public static async Task Run()
    {
        Text();
        Numbers();
        Describe();
        Scan(typeof(Basics).Assembly);
        await Wait();
    }

    static void Text()
    {
        string[] words = " The quick, brown fox; jumps ".Trim().Split([' ', ',', ';'], StringSplitOptions.RemoveEmptyEntries);
        var counts = new Dictionary<char, int>();
        foreach (char letter in string.Concat(words).ToLower(CultureInfo.CurrentCulture))
            counts[letter] = counts.GetValueOrDefault(letter) + 1;
        var text = new StringBuilder().AppendJoin('-', words).AppendFormat("{0} {1}", -1, 2L).Replace("fox", "dog").Insert(0, '>');
        Console.Write(string.Join(", ", words) + string.Join(" ", counts.Values) + new string(words[0].Reverse().ToArray()));
        Console.WriteLine(text.Remove(0, 1).ToString().ToUpper().TrimStart('T').TrimEnd().PadRight(40).Substring(1).LastIndexOf('-'));
        Console.WriteLine("{0} {1}", string.Compare(words[0], words[1]), words[0].Equals("the", StringComparison.CurrentCulture));
        using var hash = SHA256.Create();
        hash.TransformBlock([1, 2], 0, 2, null, 0);
        Console.WriteLine(BitConverter.ToString(hash.TransformFinalBlock([3], 0, 1)) + Convert.ToHexStringLower(hash.Hash!));
    }

    static void Numbers()
    {
        var random = new Random(1);
        List<int> values = [.. Enumerable.Range(0, 100).Select(_ => random.Next(-50, 50))];
        values.Sort();
        double[] halves = [.. values.Where(value => value != 0).Select(value => value / 2.0)];
        Array.Sort(halves);
        Console.WriteLine($"{values.Min()} {values.Max()} {values.Sum()} {halves.Average():F3} {Math.Round(halves[0], 1)} {-1L:N0}");
        Console.WriteLine($"{values.ToHashSet().Count} {values.OrderByDescending(Math.Abs).First()} {values.BinarySearch(3)} {1.5f} {2u}");
        Console.WriteLine(int.TryParse("x", out _) || double.TryParse("1e3", out _) || bool.Parse("true"));
    }

    static void Describe()
    {
        var watch = Stopwatch.StartNew();
        Console.OutputEncoding = Encoding.UTF8;
        Console.ForegroundColor = Console.IsOutputRedirected ? ConsoleColor.Gray : ConsoleColor.Green;
        Console.WriteLine($"{Environment.Version} {Version.Parse("1.2") < Environment.Version} {Environment.GetCommandLineArgs()[0]}");
        Console.ResetColor();
        Trace.Listeners.Clear();
        Trace.Listeners.Add(new ConsoleTraceListener());
        watch.Stop();
        Trace.WriteLine($"{watch.Elapsed} {watch.ElapsedMilliseconds} {DateTime.Now} {Environment.ProcessId}");
    }

    static void Scan(Assembly assembly)
    {
        var methods = new ConcurrentDictionary<Type, MethodInfo[]>();
        var names = new ConcurrentDictionary<Type, string>();
        var bases = new Dictionary<Type, Type>();
        List<Assembly> loaded = [.. AppDomain.CurrentDomain.GetAssemblies().Where(other => !other.IsDynamic)];
        foreach (Type type in assembly.GetExportedTypes().Where(type => !type.IsAbstract).OrderBy(type => type.FullName))
        {
            bases.TryAdd(type, type.GetInterfaces().Concat([type.BaseType!]).First());
            names.GetOrAdd(type, key => key.GetCustomAttribute<DescriptionAttribute>()?.Description ?? key.Name);
            _ = type.GetConstructors().Where(constructor => !constructor.IsStatic).ToList().FirstOrDefault();
            _ = type.GetProperties().Where(property => property.CanRead).Select(property => property.Name).ToArray();
            _ = type.GetFields().Where(field => field.IsDefined(typeof(ObsoleteAttribute))).ToArray();
            foreach (MethodInfo method in methods.GetOrAdd(type, key => [.. key.GetMethods().Where(one => !one.IsSpecialName)]))
            {
                _ = method.GetParameters().Select(parameter => parameter.ParameterType).Any(bases.ContainsKey);
                _ = method.GetCustomAttributes().OfType<DescriptionAttribute>().Count() + method.GetCustomAttributesData().Count;
            }
        }
        Console.WriteLine($"{loaded.Count} {assembly.GetName().Version} {assembly.GetCustomAttributes().Count()} {assembly.Location}");
    }

    /// <summary>For long enough that the thread pool starts to tune itself.</summary>
    static async Task Wait()
    {
        var seen = new ConcurrentBag<string>();
        var done = new TaskCompletionSource<object>();
        async Task<int> Count(int number)
        {
            await Task.Delay(number);
            seen.Add(await Task.Run(number.ToString));
            return seen.Count;
        }

        for (int round = 0; round < 20; round++)
            await Task.WhenAll(Enumerable.Range(50, 20).Select(Count));
        var thread = new Thread(() => done.SetResult(new Lazy<string>(() => seen.Max()!).Value));
        thread.Start();
        thread.Join();
        Console.WriteLine(await done.Task.WaitAsync(TimeSpan.FromMinutes(1)));
    }
}

// A type test gives the same answer each time, with more pairs of types than the runtime's cache of answers holds.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

class Animal;
sealed class Cat : Animal;

static class Program
{
    static Type[] Family<T>() =>
    [
        typeof(T), typeof(T[]), typeof(T[][]), typeof(T[,]), typeof(List<T>), typeof(IList<T>), typeof(IEnumerable<T>),
        typeof(IReadOnlyList<T[]>), typeof(Func<T>), typeof(Action<T>), typeof(IComparable<T>), typeof(Func<Action<T>, T>),
    ];

    static void Main()
    {
        Type[] types =
        [
            .. Family<object>(), .. Family<string>(), .. Family<Animal>(), .. Family<Cat>(), .. Family<int>(), .. Family<uint>(),
            .. Family<IEnumerable>(), .. Family<DayOfWeek>(), .. Family<IComparable>(),
        ];
        string Answers() => string.Concat(types.SelectMany(source => types.Select(target => target.IsAssignableFrom(source) ? '1' : '0')));

        string first = Answers();
        Console.WriteLine($"{first.Count('1')} of {first.Length}, {first.Aggregate(0u, (hash, answer) => hash * 31 + answer)}");
        var again = new string[16];
        Parallel.For(0, again.Length, i => again[i] = Answers());
        Console.WriteLine(again.All(answers => answers == first));

        object[] values = [1, "text", new List<Cat>(), new Cat[1], new Cat()];
        for (int round = 0; round < 2; round++)
            Console.WriteLine(string.Join(" ", values.Select(value => (value is IFormattable, value is IList, value is IEnumerable<Animal>))));
    }
}

// The runtime has shortcuts for the digits of everyday reals, and for reading plain numbers. Each line is a hash of many results,
// on both sides of where a shortcut gives up. An argument multiplies the number of random cases.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Numerics;
using System.Text;

int cases = 1500 * (args.Length > 0 ? int.Parse(args[0]) : 1);
var random = new Random(1);
var invariant = CultureInfo.InvariantCulture;
string[] formats = ["", "R", "G0", "F0", "F1", "F2", "F3", "F9", "F17", "F27", "F28", "N2", "P1", "C", "E4", "G7", "0.00"];

foreach (double value in new[] { 0.1, -2.5, 0.125, 9.9995, 999.99999, 0.0004, 0.0006, 1e-11, 4503599627370497.5, 9007199254740991, 1e22 })
    Console.WriteLine(string.Join(" ", formats.Select(format => value.ToString(format, invariant))));

Format("any double", Many(() => Math.ScaleB(1 + random.NextDouble(), random.Next(-110, 70))));
Format("few digits", Many(() => random.Next(-99999, 99999) / Math.Pow(10, random.Next(-3, 18))));
Format("few bits", Many(() => Math.ScaleB(random.Next(1, 4096), random.Next(-60, 50))));
Format("halfway digits", Many(() => Math.ScaleB(random.NextInt64(1L << 52, 1L << 53), -random.Next(8))));
Format("near powers of ten", Near(Enumerable.Range(-15, 35).Select(power => double.Parse($"1e{power}"))));
Format("near powers of two", Near(Enumerable.Range(-50, 110).Select(power => Math.ScaleB(1, power))));
Format("any float", Many(() => MathF.ScaleB(1 + random.NextSingle(), random.Next(-80, 40))));
Format("short floats", Many(() => (float)(random.Next(-9999, 9999) / Math.Pow(10, random.Next(12)))));
Format("halves", Many(() => BitConverter.Int16BitsToHalf((short)random.Next(1 << 16))));

string[] texts =
[
    "", "-", ".", "-.", "0", "-0", "-0.00", "5.", ".5", "+5", "--5", "5-", " 5", "5 ", "5\0", "1,5", "1.234,5", "1,234.5", "1.2.3", "1e3",
    "NaN", "65519.99", "65520", "9007199254740993", "16777217", "9999999999999999999", "18446744073709551616", "٣", "5¤",
    "0.000000000000000000000000001", "0.0000000000000000000000000001", "0.00000000000000000000000000015", "0.00000003",
    .. Many(() => (random.Next(4) == 0 ? "-" : "") + Digits() + new[] { "", ".", ".", "," }[random.Next(4)] + Digits()),
    .. Many(() => (random.NextInt64(1L << 52, 1L << 53) + 0.5m).ToString(invariant)),
    .. Many(() => (random.Next(1 << 22, 1 << 23) + 0.25m).ToString(invariant)),
];
NumberFormatInfo[] conventions =
[
    NumberFormatInfo.InvariantInfo,
    new() { NumberDecimalSeparator = ",", NumberGroupSeparator = "." },
    new() { NumberDecimalSeparator = "..", CurrencyDecimalSeparator = ",", CurrencySymbol = "1" },
    new() { NegativeSign = "1", PositiveSign = "-" },
];
foreach (NumberStyles styles in new[] { NumberStyles.Float, NumberStyles.Number, NumberStyles.Currency, NumberStyles.None })
{
    Parse<double>(styles, value => $"{BitConverter.DoubleToInt64Bits(value)}");
    Parse<float>(styles, value => $"{BitConverter.SingleToInt32Bits(value)}");
    Parse<Half>(styles, value => $"{BitConverter.HalfToInt16Bits(value)}");
    Parse<decimal>(styles, value => string.Join(' ', decimal.GetBits(value)));
}

T[] Many<T>(Func<T> make) => [.. Enumerable.Range(0, cases).Select(_ => make())];

double[] Near(IEnumerable<double> values) => [.. values.SelectMany(x => new[] { Math.BitDecrement(x), x, Math.BitIncrement(x) })];

string Digits() => new string('0', Math.Max(0, random.Next(-12, 6))) + random.GetString("0123456789", random.Next(13));

void Format<T>(string name, T[] values) where T : IFormattable =>
    Console.WriteLine($"{name}: {string.Join(' ', formats.Select(format => Hash(values.Select(x => x.ToString(format, invariant)))))}");

void Parse<T>(NumberStyles styles, Func<T, string> bits) where T : INumberBase<T>
{
    IEnumerable<string> Results(NumberFormatInfo info) => texts.Select(text =>
        (T.TryParse(text, styles, info, out T wide) ? bits(wide) : "no") +
        (T.TryParse(Encoding.UTF8.GetBytes(text), styles, info, out T narrow) ? bits(narrow) : "no"));
    Console.WriteLine($"{typeof(T).Name} as {styles}: {string.Join(' ', conventions.Select(info => Hash(Results(info))))}");
}

static string Hash(IEnumerable<string> results)
{
    uint hash = 0;
    foreach (string result in results)
        foreach (char c in result + '\n')
            hash = (hash ^ c) * 16777619;
    return $"{hash:x8}";
}

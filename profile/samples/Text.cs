// Files, formatting and parsing, regular expressions and JSON.
using System;
using System.Buffers;
using System.Globalization;
using System.IO;
using System.Text;
using System.Text.Json;
using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

var report = new StringBuilder();
foreach (string line in File.ReadLines(Path.Combine(Directory.GetFiles(args[0])[0], Console.ReadLine()!)))
{
    string[] cells = line.Trim().ToLowerInvariant().Replace("\t", ",").Split(',', StringSplitOptions.TrimEntries);
    report.AppendLine($"{int.Parse(cells[0]),8} {long.Parse(cells[1]):X} {double.Parse(cells[2]):F2} {decimal.Parse(cells[3])}");
    report.AppendFormat("{0} {1}", DateTime.Parse(cells[4], CultureInfo.InvariantCulture), TimeSpan.Parse(cells[5]));
    report.Append(Guid.NewGuid()).Append(string.Join(' ', cells).PadLeft(80)).Append(Enum.Parse<DayOfWeek>(cells[6]));
    if (line.StartsWith(args[1], StringComparison.OrdinalIgnoreCase) || line.Contains(args[2]) || line.EndsWith('.'))
        report.Insert(0, Convert.ToBase64String(Encoding.UTF8.GetBytes(line)) + Convert.ToHexString(File.ReadAllBytes(line)));
}

var pattern = new Regex(args[3], RegexOptions.IgnoreCase);
foreach (Match match in pattern.Matches(report.ToString()))
    Console.Error.WriteLine(pattern.Replace(match.Groups["name"].Value, found => pattern.Split(found.Value)[0]) + pattern.IsMatch(args[4]));

var buffer = new ArrayBufferWriter<byte>();
using (var writer = new Utf8JsonWriter(buffer))
{
    writer.WriteStartObject();
    writer.WriteString("text", report.ToString());
    writer.WriteNumber("count", report.Length);
    writer.WriteNumber("share", new Random(1).NextDouble());
    writer.WriteBoolean("empty", report.Length == 0);
    writer.WriteStartArray("items");
    writer.WriteStringValue(DateTimeOffset.Now);
    writer.WriteEndArray();
    writer.WriteEndObject();
}
using JsonDocument document = JsonDocument.Parse(buffer.WrittenMemory);
foreach (JsonElement item in document.RootElement.GetProperty("items").EnumerateArray())
    Console.WriteLine($"{item.GetString()} {item.GetInt32()} {item.GetDouble()} {item.GetBoolean()}");
JsonNode node = JsonNode.Parse(buffer.WrittenSpan)!;
node["copy"] = new JsonArray(node["text"]!.GetValue<string>(), (int)node["count"]!, 0.5, true);
File.WriteAllText(args[5], node.ToJsonString());

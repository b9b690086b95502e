// ZstdSharp: every strategy of the compressor, streams, a trained dictionary, and damaged input.
using System.Text;
using ZstdSharp;

var random = new Random(7);
string[] words = "the harbour tide boat rope north wind salt gull chart anchor 0 1 22 333".Split(' ');
byte[] Text(int count) => Encoding.UTF8.GetBytes(string.Join(' ', Enumerable.Range(0, count).Select(_ => words[random.Next(words.Length)])));
static uint Hash(byte[] bytes) => bytes.Aggregate(17u, (hash, part) => hash * 31 + part);

byte[] text = Text(40_000), packed = [];
using var decompressor = new Decompressor();
foreach (int level in new[] { -3, 1, 3, 6, 9, 13, 19 })
{
    using var compressor = new Compressor(level);
    packed = compressor.Wrap(text).ToArray();
    Console.WriteLine($"level {level}: {text.Length} to {packed.Length} {Hash(packed)} {decompressor.Unwrap(packed).SequenceEqual(text)}");
}

var file = new MemoryStream();
await using (var stream = new CompressionStream(file, 5, leaveOpen: true))
    foreach (byte[] chunk in text.Chunk(7001))
        await stream.WriteAsync(chunk);
var restored = new MemoryStream();
new DecompressionStream(new MemoryStream(file.ToArray())).CopyTo(restored);
Console.WriteLine($"stream: {file.Length} {Hash(restored.ToArray()) == Hash(text)}");

byte[] dictionary = DictBuilder.TrainFromBuffer(Enumerable.Range(0, 300).Select(_ => Text(40)).ToList(), 2048);
using var trained = new Compressor();
trained.LoadDictionary(dictionary);
Console.WriteLine($"dictionary: {dictionary.Length} {Hash(dictionary)} {trained.Wrap(Text(40)).Length}");
try { decompressor.Unwrap(packed.AsSpan(0, packed.Length / 2)); }
catch (ZstdException e) { Console.WriteLine($"{e.Code}: {e.Message}"); }

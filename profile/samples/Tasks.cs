// Collections, queries, threads and tasks.
using System;
using System.Buffers;
using System.Collections.Concurrent;
using System.Collections.Generic;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

var watch = Stopwatch.StartNew();
List<string> words = [.. args.Where(word => word.Length > 1).Select(word => word.Trim()).Distinct().Order()];
Dictionary<string, int> counts = words.GroupBy(word => word).ToDictionary(group => group.Key, group => group.Count());
int[] lengths = [.. Enumerable.Range(0, words.Count).Where(index => index % 2 == 0).Select(index => counts[words[index]])];
Array.Sort(lengths);
words.Sort();
var names = new Dictionary<int, string> { [lengths.Sum()] = words.First(), [lengths.Max()] = words.Last() };
HashSet<int> seen = [.. lengths, new Queue<int>(lengths).Dequeue(), new Stack<int>(lengths).Pop()];
Console.WriteLine(string.Join(", ", names.Values.Concat(new HashSet<string>(words)).Take(seen.Count)));

var totals = new ConcurrentDictionary<string, int>();
var queue = new ConcurrentQueue<int>();
using var gate = new SemaphoreSlim(2);
using var cancellation = new CancellationTokenSource(TimeSpan.FromSeconds(1));
var channel = Channel.CreateBounded<int>(4);
Task<int> consumer = Task.Run(async () =>
{
    await foreach (int item in channel.Reader.ReadAllAsync(cancellation.Token))
    {
        await gate.WaitAsync();
        queue.Enqueue(totals.AddOrUpdate(names[item], 1, (_, before) => before + 1));
        await Task.Yield();
        gate.Release();
    }
    return queue.TryDequeue(out int first) ? first : 0;
});
await channel.Writer.WriteAsync(1);
channel.Writer.Complete();
await Task.WhenAll(consumer, Task.WhenAny(consumer, Task.Delay(10)));

var guard = new Lock();
Parallel.For(0, 10, index =>
{
    lock (guard)
        seen.Add(index);
});
var thread = new Thread(() =>
{
    lock (seen)
        Monitor.Wait(seen, 10);
});
thread.Start();
thread.Join();

byte[] bytes = ArrayPool<byte>.Shared.Rent(consumer.Result);
using var stream = new MemoryStream();
await stream.WriteAsync(bytes);
ArrayPool<byte>.Shared.Return(bytes);
Console.WriteLine(await new StreamReader(stream).ReadToEndAsync() + watch.Elapsed);

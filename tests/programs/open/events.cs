using System;
using System.Diagnostics;
using System.Diagnostics.Metrics;
using System.Diagnostics.Tracing;
using System.Collections.Generic;
using System.Threading;

[EventSource(Name = "Shop")]
sealed class ShopEvents : EventSource
{
    public static readonly ShopEvents Log = new();

    [Event(1, Level = EventLevel.Informational, Message = "Sold {0}")]
    public void Sold(string item, int count) => WriteEvent(1, item, count);

    [Event(2, Level = EventLevel.Verbose)]
    public void Looked() => WriteEvent(2);
}

sealed class Listener : EventListener
{
    public readonly SortedSet<string> Counters = [];
    public readonly ManualResetEventSlim HasCounted = new();

    protected override void OnEventSourceCreated(EventSource source)
    {
        if (source.Name == "Shop")
            EnableEvents(source, EventLevel.Informational);
    }

    protected override void OnEventWritten(EventWrittenEventArgs written)
    {
        if (written.EventSource.Name == "Shop")
            Console.WriteLine($"{written.EventName} {written.Message} {string.Join(',', written.PayloadNames)} {string.Join(',', written.Payload)}");
        else if (written.EventName != "EventCounters")
            Console.WriteLine(written.Message);
        else if (!HasCounted.IsSet && !Counters.Add((string)((IDictionary<string, object>)written.Payload[0])["Name"]))
            HasCounted.Set();
    }
}

static class Program
{
    static void Main()
    {
        Console.WriteLine($"{ShopEvents.Log.IsEnabled()} {ShopEvents.Log.Guid}");
        using var listener = new Listener();
        ShopEvents.Log.Sold("pen", 2);
        ShopEvents.Log.Looked();
        ShopEvents.Log.Write("Restocked", new EventSourceOptions { Level = EventLevel.Warning }, new { Item = "ink" });

        foreach (EventSource source in EventSource.GetSources())
            if (source.Name == "System.Runtime")
                listener.EnableEvents(source, EventLevel.Critical, EventKeywords.None, new Dictionary<string, string> { ["EventCounterIntervalSec"] = "0.1" });
        listener.HasCounted.Wait();
        Console.WriteLine(string.Join(' ', listener.Counters));

        var measured = new SortedSet<string>();
        using var meters = new MeterListener { InstrumentPublished = (instrument, self) => self.EnableMeasurementEvents(instrument) };
        meters.SetMeasurementEventCallback<long>((instrument, _, _, _) => measured.Add(instrument.Name));
        meters.SetMeasurementEventCallback<double>((instrument, _, _, _) => measured.Add(instrument.Name));
        meters.Start();
        new Meter("Shop").CreateCounter<long>("sales").Add(1);
        meters.RecordObservableInstruments();
        measured.RemoveWhere(name => name.Contains("last_collection") || name == "dotnet.exceptions"); // These depend on what has happened.
        Console.WriteLine(string.Join(' ', measured));

        ActivitySource.AddActivityListener(new()
        {
            ShouldListenTo = source => source.Name == "Shop",
            Sample = (ref ActivityCreationOptions<ActivityContext> _) => ActivitySamplingResult.AllData,
            ActivityStopped = activity => Console.WriteLine(activity.OperationName),
        });
        new ActivitySource("Shop").StartActivity("checkout").Dispose();
    }
}

// Events go to the process's own listeners. There is no EventPipe, so nothing outside it can ask for them.
using System;
using System.Collections.Generic;
using System.Diagnostics.Tracing;

namespace Monocc.Runtime;

[QCalls]
static unsafe class EventPipeQCalls
{
    [ThreadStatic]
    static Guid activity;

    /// <summary>CoreLib takes zero for a failure, and never reads what the handle points to.</summary>
    public static nint EventPipeInternal_CreateProvider(ushort* name, void* callback, void* context) => 1;
    public static nint EventPipeInternal_GetProvider(ushort* name) => 0;
    public static void EventPipeInternal_DeleteProvider(nint provider) { }

    public static nint EventPipeInternal_DefineEvent(nint provider, uint id, long keywords, uint version, uint level, void* metadata,
        uint size) => 0;

    public static int EventPipeInternal_EventActivityIdControl(uint operation, Guid* id)
    {
        const uint get = 1, set = 2, create = 3, exchange = 4, createAndExchange = 5;
        Guid before = activity;
        activity = operation switch { set or exchange => *id, createAndExchange => Guid.NewGuid(), _ => before };
        *id = operation switch { get or exchange or createAndExchange => before, create => Guid.NewGuid(), _ => *id };
        return 0;
    }
}

[Patches("System.Diagnostics.Tracing.EventListener")]
static class EventListenerPatches
{
    /// <summary>CoreCLR's own events are about its collector and its JIT, so that source stays silent.</summary>
    public static void EnableEvents(EventListener self, EventSource source, EventLevel level, EventKeywords keywords,
        IDictionary<string, string?>? arguments)
    {
        ArgumentNullException.ThrowIfNull(source, "eventSource");
        if (source is not NativeRuntimeEventSource)
            source.SendCommand(self, EventProviderType.None, 0, EventCommand.Update, enable: true, level, keywords, arguments!);
    }
}

[Patches("System.Runtime.JitInfo")]
static class JitInfoPatches
{
    static JitTotals Totals(bool isForThread)
    {
        Native.monocc_jit_totals(isForThread, out JitTotals totals);
        return totals;
    }

    public static long GetCompiledMethodCount(bool isForThread) => Totals(isForThread).Methods;
    public static long GetCompiledILBytes(bool isForThread) => Totals(isForThread).IlBytes;
    public static long GetCompilationTimeInTicks(bool isForThread) => Totals(isForThread).Nanoseconds / TimeSpan.NanosecondsPerTick;
}

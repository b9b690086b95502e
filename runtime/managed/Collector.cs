using System;
using System.Runtime;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

static unsafe class Finalization
{
    internal static void Register(object value) => Native.monocc_finalizer_register(value);

    static void Run(object value)
    {
        try
        {
            TypeRecord.Of(value)->Finalizer(value);
        }
        catch (Exception failure) when (ExceptionHandling.IsHandledByGlobalHandler(failure))
        {
        }
    }
}

/// <summary>Native memory that small objects own, and that only their finalizers may free.</summary>
static class MemoryPressure
{
    const long SmallestBudget = 32 << 20;

    static long outstanding, atLastCollection;

    /// <summary>Collects once the total has grown by as much as the heap holds, so that the cost stays in proportion.</summary>
    internal static void Add(long size)
    {
        long total = Interlocked.Add(ref outstanding, size), growth = total - atLastCollection;
        if (growth < SmallestBudget || growth < Native.monocc_heap_in_use() || Native.monocc_heap_is_in_region())
            return;
        atLastCollection = total;
        GC.Collect();
    }

    internal static void Remove(long size) => atLastCollection = Math.Min(atLastCollection, Interlocked.Add(ref outstanding, -size));
}

/// <summary>An object is in generation 0 until it has survived a collection, and from then on in the oldest.</summary>
[Patches("System.GC")]
static unsafe class GCPatches
{
    const int OldestGeneration = 2;
    const int OptimizedMode = 0x4, AggressiveMode = 0x10;
    const int SmallestUninitializedLength = 1024;

    public static void _Collect(int generation, int mode, bool lowMemoryPressure)
    {
        if ((mode & OptimizedMode) != 0 && !Native.monocc_heap_is_worth_collecting())
            return;
        generation = generation < 0 ? OldestGeneration : Math.Min(generation, OldestGeneration);
        Native.monocc_heap_collect(generation, shrinks: (mode & AggressiveMode) != 0);
        if (generation == OldestGeneration)
            GCSettingsPatches.SetLOHCompactionMode(GCLargeObjectHeapCompactionMode.Default);
    }

    // Under CoreCLR too, an attempt to start a second region ends the first.
    public static int _StartNoGCRegion(long size, bool knowsLargeSize, long largeSize, bool mustNotCollect) =>
        (int)(Native.monocc_heap_end_region() ? GC.StartNoGCRegionStatus.AlreadyInProgress
            : Native.monocc_heap_start_region(size) ? GC.StartNoGCRegionStatus.Succeeded
            : GC.StartNoGCRegionStatus.NotEnoughMemory);

    public static int _EndNoGCRegion() =>
        (int)(Native.monocc_heap_end_region() ? GC.EndNoGCRegionStatus.Succeeded : GC.EndNoGCRegionStatus.NotInProgress);

    public static int _CollectionCount(int generation, int special) =>
        generation > OldestGeneration ? 0 : (int)Native.monocc_heap_collections(generation);
    public static int GetMaxGeneration() => OldestGeneration;
    public static int GetGenerationInternal(object value) => Native.monocc_heap_is_young(value) ? 0 : OldestGeneration;
    public static long GetTotalMemory() => Native.monocc_heap_in_use();
    public static long GetTotalAllocatedBytes(bool precise) => Native.monocc_heap_allocated(precise);
    public static long GetAllocatedBytesForCurrentThread() => Native.monocc_heap_allocated_by_thread();
    public static long _GetTotalPauseDuration() => Native.monocc_heap_paused_nanoseconds() / TimeSpan.NanosecondsPerTick;
    public static void _AddMemoryPressure(ulong size) => MemoryPressure.Add((long)size);
    public static void _RemoveMemoryPressure(ulong size) => MemoryPressure.Remove((long)size);
    public static void _WaitForPendingFinalizers() => Native.monocc_finalizer_drain();
    public static void SuppressFinalizeInternal(object value) => Native.monocc_finalizer_suppress(value);
    public static void ReRegisterForFinalize(ObjectHandleOnStack value) => Native.monocc_finalizer_register_again(value.Slot()!);

    // Nothing moves, so every array is pinned.
    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];

    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => length < SmallestUninitializedLength
        ? new T[length]
        : Unsafe.As<T[]>(Native.monocc_new_uninitialized_array(Compiler.ConstructedRecordOf<T[]>(), length));

    public static void GetMemoryInfo(GCMemoryInfoData data, int kind)
    {
        Native.monocc_heap_last_collection(isFull: false, out CollectionRecord young);
        Native.monocc_heap_last_collection(isFull: true, out CollectionRecord full);
        CollectionRecord last = (GCKind)kind switch
        {
            GCKind.Any => young.Index > full.Index ? young : full,
            GCKind.Ephemeral => young,
            GCKind.FullBlocking => full,
            _ => default,
        };
        data._totalAvailableMemoryBytes = Native.monocc_heap_limit();
        data._highMemoryLoadThresholdBytes = data._totalAvailableMemoryBytes / 10 * 9;
        data._memoryLoadBytes = data._totalCommittedBytes = last.ResidentBytes;
        data._heapSizeBytes = last.OldBytes + last.FragmentedBytes;
        data._fragmentedBytes = last.FragmentedBytes;
        data._promotedBytes = last.MarkedBytes;
        data._finalizationPendingCount = last.FinalizersDue;
        data._index = last.Index;
        data._generation = (int)last.Generation;
        data._pauseDuration0 = new TimeSpan(last.NanosecondsPaused / TimeSpan.NanosecondsPerTick);
        data._pauseTimePercentage = (int)(10_000.0 * last.AllNanosecondsPaused / Math.Max(last.ProcessNanoseconds, 1));
        Describe(ref data._generationInfo0, last.YoungBytesBefore, 0, 0);
        Describe(ref data._generationInfo2, last.OldBytesBefore, data._heapSizeBytes, last.FragmentedBytes);
    }

    public static int GetLastGCPercentTimeInGC() => (int)GC.GetGCMemoryInfo().PauseTimePercentage;

    public static ulong GetGenerationSize(int generation) => generation == OldestGeneration ? (ulong)GC.GetGCMemoryInfo().HeapSizeBytes : 0;

    /// <summary>What was allocated before the last young collection.</summary>
    public static long _GetGenerationBudget(int generation) =>
        GC.GetGCMemoryInfo(GCKind.Ephemeral).GenerationInfo[generation].SizeBeforeBytes;

    /// <summary>The struct's properties are in this order, with the fragmentation before second.</summary>
    static void Describe(ref GCGenerationInfo generation, long sizeBefore, long sizeAfter, long fragmentationAfter) =>
        Unsafe.As<GCGenerationInfo, (long, long, long, long)>(ref generation) = (sizeBefore, 0, sizeAfter, fragmentationAfter);
}

/// <summary>The modes are hints, which are remembered and have no effect.</summary>
[Patches("System.Runtime.GCSettings")]
static class GCSettingsPatches
{
    static GCLatencyMode? latency;
    static GCLargeObjectHeapCompactionMode? compaction;

    public static bool get_IsServerGC() => false;
    public static GCLargeObjectHeapCompactionMode GetLOHCompactionMode() => compaction ?? GCLargeObjectHeapCompactionMode.Default;
    public static void SetLOHCompactionMode(GCLargeObjectHeapCompactionMode mode) => compaction = mode;
    public static GCLatencyMode GetGCLatencyMode() =>
        Native.monocc_heap_is_in_region() ? GCLatencyMode.NoGCRegion : latency ?? GCLatencyMode.Interactive;

    public static GCSettings.SetLatencyModeStatus SetGCLatencyMode(GCLatencyMode mode)
    {
        if (Native.monocc_heap_is_in_region())
            return GCSettings.SetLatencyModeStatus.NoGCInProgress;
        latency = mode;
        return GCSettings.SetLatencyModeStatus.Succeeded;
    }
}

[Patches("System.Runtime.InteropServices.GCHandle")]
static class GCHandlePatches
{
    public static nint InternalAlloc(object? value, GCHandleType kind) => Native.monocc_handle_new(value, kind);
    public static void InternalFree(nint handle) => Native.monocc_handle_free(handle);
    public static object? InternalGet(nint handle) => Native.monocc_handle_get(handle);
    public static void InternalSet(nint handle, object? value) => Native.monocc_handle_set(handle, value);

    public static object? InternalCompareExchange(nint handle, object? value, object? expected) =>
        Native.monocc_handle_compare_exchange(handle, value, expected);
}

[Patches("System.Runtime.DependentHandle")]
static class DependentHandlePatches
{
    public static nint InternalAlloc(object? target, object? dependent) => Native.monocc_dependent_new(target, dependent);

    public static bool InternalFree(nint handle)
    {
        Native.monocc_dependent_free(handle);
        return true;
    }

    public static object? InternalGetTarget(nint handle) => Native.monocc_handle_get(handle);
    public static void InternalSetTargetToNull(nint handle) => Native.monocc_handle_set(handle, null);
    public static void InternalSetDependent(nint handle, object? dependent) =>
        Native.monocc_handle_set(Native.monocc_dependent_handle(handle), dependent);

    public static object? InternalGetDependent(nint handle)
    {
        InternalGetTargetAndDependent(handle, out object? dependent);
        return dependent;
    }

    public static object? InternalGetTargetAndDependent(nint handle, out object? dependent)
    {
        object? target = Native.monocc_handle_get(handle);
        dependent = target == null ? null : Native.monocc_handle_get(Native.monocc_dependent_handle(handle));
        return target;
    }
}

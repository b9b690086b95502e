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
        Native.monocc_heap_collect();
    }

    internal static void Remove(long size) => atLastCollection = Math.Min(atLastCollection, Interlocked.Add(ref outstanding, -size));
}

/// <summary>Every collection is a full one, and what survives it reports the oldest generation.</summary>
[Patches("System.GC")]
static unsafe class GCPatches
{
    const int OldestGeneration = 2;

    public static void _Collect(int generation, int mode, bool lowMemoryPressure)
    {
        Native.monocc_heap_collect();
        if (generation is < 0 or >= OldestGeneration)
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
        generation > OldestGeneration ? 0 : (int)Native.monocc_heap_collections();
    public static int GetMaxGeneration() => OldestGeneration;
    public static int GetGenerationInternal(object value) => Native.monocc_heap_is_young(value) ? 0 : OldestGeneration;
    public static long GetTotalMemory() => Native.monocc_heap_in_use();
    public static long GetTotalAllocatedBytes(bool precise) => Native.monocc_heap_allocated();
    public static long GetAllocatedBytesForCurrentThread() => Native.monocc_heap_allocated_by_thread();
    public static long _GetTotalPauseDuration() => Native.monocc_heap_paused_nanoseconds() / TimeSpan.NanosecondsPerTick;
    public static void _AddMemoryPressure(ulong size) => MemoryPressure.Add((long)size);
    public static void _RemoveMemoryPressure(ulong size) => MemoryPressure.Remove((long)size);
    public static void _WaitForPendingFinalizers() => Native.monocc_finalizer_drain();
    public static void SuppressFinalizeInternal(object value) => Native.monocc_finalizer_suppress(value);
    public static void ReRegisterForFinalize(ObjectHandleOnStack value) => Finalization.Register(value.Slot()!);

    // Nothing moves, so every array is pinned.
    public static T[] AllocateArray<T>(int length, bool pinned) => new T[length];
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => new T[length];

    public static void GetMemoryInfo(GCMemoryInfoData data, int kind)
    {
        data._totalAvailableMemoryBytes = Native.monocc_heap_limit();
        data._highMemoryLoadThresholdBytes = data._totalAvailableMemoryBytes / 10 * 9;
        data._memoryLoadBytes = data._totalCommittedBytes = Native.monocc_heap_size();
        data._heapSizeBytes = Native.monocc_heap_in_use();
        data._index = Native.monocc_heap_collections();
        data._generation = OldestGeneration;
    }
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

/// <summary>CoreCLR's collector frees this handle itself, so the stock finalizer is empty.</summary>
[Patches("System.WeakReference`1")]
static class WeakReferencePatches<T> where T : class
{
    const nint Tags = 3;

    public static void Finalize(WeakReference<T> self)
    {
        nint handle = self._taggedHandle & ~Tags;
        self._taggedHandle &= 1;
        if (handle != 0)
            Native.monocc_handle_free(handle);
    }
}

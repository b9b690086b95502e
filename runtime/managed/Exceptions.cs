using System;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.ExceptionServices;
using System.Text;
using System.Threading;

namespace Monocc.Runtime;

static unsafe class Exceptions
{
    internal static uint Count;

    /// <summary>Set by ExceptionDispatchInfo: the next throw adds to the exception's trace.</summary>
    [ThreadStatic] internal static bool NextThrowContinues;

    /// <summary>Set by the first subscription, so that other programs do not contain the code.</summary>
    internal static delegate*<Exception, void> OnFirstChance;

    /// <summary>An exception's `_stackTrace` is an array of return addresses that is replaced, never changed.</summary>
    static void RecordTrace(object thrown, nuint* methods, int count, int keepsTrace, int isFirstPart)
    {
        bool continues = NextThrowContinues;
        NextThrowContinues = false;
        if (thrown is not Exception exception)
            return;
        nuint[] earlier = (continues || keepsTrace != 0 ? Unsafe.As<nuint[]?>(exception._stackTrace) : null) ?? [];
        int start = earlier.Length + (continues && earlier.Length > 0 ? 1 : 0);
        var trace = new nuint[start + count];
        new ReadOnlySpan<nuint>(earlier).CopyTo(trace);
        new ReadOnlySpan<nuint>(methods, count).CopyTo(new Span<nuint>(trace, start, count));
        exception._stackTrace = trace;
        if (!continues && keepsTrace == 0)
            exception._stackTraceString = null;
        if (isFirstPart != 0)
            System.Threading.Interlocked.Increment(ref Count);
        if (isFirstPart != 0 && OnFirstChance != null)
            OnFirstChance(exception);
    }

    static string Describe(object thrown)
    {
        try
        {
            return thrown.ToString() ?? "";
        }
        catch (Exception)
        {
            return "Cannot print exception string because Exception.ToString() failed.";
        }
    }

    static void Unhandled(object thrown)
    {
        AppContext.OnUnhandledException(thrown);
        Utf8.Report("Unhandled exception. " + Describe(thrown) + "\n");
        Native.abort();
    }

    static void ReportToHost(object thrown) => Native.monocc_set_host_error(ref Utf8.Encode(Describe(thrown))[0]);
}

[Patches("System.AppDomain")]
static unsafe class FirstChancePatches
{
    static readonly Lock subscribing = new();
    static EventHandler<FirstChanceExceptionEventArgs>? handlers;

    public static void add_FirstChanceException(AppDomain self, EventHandler<FirstChanceExceptionEventArgs>? handler)
    {
        lock (subscribing)
            handlers += handler;
        Exceptions.OnFirstChance = &Raise;
    }

    public static void remove_FirstChanceException(AppDomain self, EventHandler<FirstChanceExceptionEventArgs>? handler)
    {
        lock (subscribing)
            handlers -= handler;
    }

    static void Raise(Exception thrown)
    {
        try
        {
            handlers?.Invoke(null, new(thrown));
        }
        catch (Exception failure)
        {
            Environment.FailFast("A handler of FirstChanceException threw.", failure);
        }
    }
}

static unsafe class StackTraces
{
    /// <summary>A zero among the addresses marks where an earlier throw's trace ends.</summary>
    internal static string Format(ReadOnlySpan<nuint> methods)
    {
        var text = new StringBuilder();
        bool isAfterAsync = false;
        foreach (nuint address in methods)
        {
            if (address == 0)
            {
                if (text.Length > 0 && !isAfterAsync)
                    text.Append('\n').Append(SR.Exception_EndStackTraceFromPreviousThrow);
                continue;
            }
            foreach (ref TraceEntry frame in TraceEntry.At(address))
            {
                text.Append(text.Length > 0 ? "\n   at " : "   at ").Append(frame.Read().Text);
                isAfterAsync = frame.IsAsync;
            }
        }
        return text.ToString();
    }

    internal static string Current() => Format(Capture());

    internal static nuint[] Capture()
    {
        for (int capacity = 256; ; capacity *= 4)
        {
            fixed (nuint* methods = new nuint[capacity])
            {
                int count = Native.monocc_capture_trace(methods, capacity);
                if (count < capacity)
                    return new ReadOnlySpan<nuint>(methods, count).ToArray();
            }
        }
    }

    internal static string? FirstAssembly(nuint[] methods)
    {
        foreach (nuint address in methods)
            if (address != 0 && TraceEntry.At(address) is { IsEmpty: false } frames)
                return frames[0].Read().Assembly;
        return null;
    }
}

/// <summary>CoreCLR keeps these texts in its native resources.</summary>
[QCalls]
static unsafe class MessageQCalls
{
    const int FileNotFound = unchecked((int)0x80070002);

    static void Set(this StringHandleOnStack result, string text) => Unsafe.AsRef<string>(result._ptr) = text;

    public static void GetFileLoadExceptionMessage(int status, StringHandleOnStack result) =>
        result.Set("Could not load file or assembly '{0}'. {1}");
    public static void GetTypeLoadExceptionMessage(int resource, StringHandleOnStack result) =>
        result.Set("Could not load type '{0}' from assembly '{1}'.");

    public static void FileLoadException_GetMessageForHR(int status, StringHandleOnStack result) =>
        result.Set(status == FileNotFound ? "The system cannot find the file specified.\n" : "(0x" + status.ToString("X8") + ")");
}

/// <summary>The stock methods make their text through StackTrace and MethodBase, which need all of reflection.</summary>
[Patches("System.Exception")]
static class ExceptionPatches
{
    public static uint GetExceptionCount() => Exceptions.Count;

    public static string GetStackTrace(Exception self) => StackTraces.Format(Unsafe.As<nuint[]>(self._stackTrace));

    public static string? get_Source(Exception self) =>
        self._source ??= self._stackTrace is { } trace ? StackTraces.FirstAssembly(Unsafe.As<nuint[]>(trace)) : null;

    public static MethodBase? GetExceptionMethodFromStackTrace(Exception self) =>
        new System.Diagnostics.StackTrace(self).GetFrame(0)?.GetMethod();

    public static void SetCurrentStackTrace(Exception self)
    {
        if (self.CanSetRemoteStackTrace())
            self.SetRemoteStackTrace(StackTraces.Current());
    }

    public static bool IsImmutableAgileException(Exception exception) => false;
    public static void PrepareForForeignExceptionRaise() => Exceptions.NextThrowContinues = true;

    public static void GetFrozenStackTrace(ObjectHandleOnStack exception, ObjectHandleOnStack trace) =>
        trace.Slot() = Unsafe.As<Exception>(exception.Slot()!)._stackTrace;

    public static string GetMessageFromNativeResources(Exception.ExceptionMessageKind kind) => kind switch
    {
        Exception.ExceptionMessageKind.ThreadAbort => "Thread was being aborted.",
        Exception.ExceptionMessageKind.ThreadInterrupted => "Thread was interrupted from a waiting state.",
        _ => "Insufficient memory to continue the execution of the program.",
    };
}

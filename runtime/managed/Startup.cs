using System;
using System.Collections;
using System.Collections.Generic;
using System.Diagnostics.Tracing;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

namespace Monocc.Runtime;

static unsafe class Startup
{
    internal static int ExitCode;
    static int isExiting;

    /// <summary>The folder of the executable, with a slash at its end.</summary>
    internal static string? BaseDirectory;

    static void Initialize()
    {
        ProgramRecord* program = Native.monocc_current_program();
        Threads.StartMainThread();
        ApplySettings(program->Settings);
        if (EventSource.IsSupported)
            EventSource.InitializeDefaultEventSources();
        if (program->ModuleInitializer != null)
            ClassInit.Run(program->ModuleInitializer);
    }

    static int RunMain(int argumentCount, byte** arguments)
    {
        ProgramRecord* program = Native.monocc_current_program();
        var commandLine = new string[argumentCount];
        for (int i = 0; i < argumentCount; i++)
            commandLine[i] = Utf8.Decode(arguments[i]);
        Environment.s_commandLineArgs = commandLine;
        var mainArguments = new string[argumentCount - 1];
        for (int i = 1; i < argumentCount; i++)
            mainArguments[i - 1] = commandLine[i];

        Initialize();
        // A method ignores the register of an argument that it does not take.
        int status = ((delegate*<string[], int>)program->Main)(mainArguments);
        if (program->ReturnsStatus != 0)
            ExitCode = status;
        Threads.WaitForForegroundThreads();
        RaiseExit();
        return ExitCode;
    }

    static void ApplySettings(byte** settings)
    {
        var data = new Dictionary<string, object>();
        for (; *settings != null; settings += 2)
            data[Utf8.Decode(settings[0])] = Utf8.Decode(settings[1]);
        BaseDirectory = data.TryGetValue("APP_CONTEXT_BASE_DIRECTORY", out object? given) ? (string)given! : ExecutableFolder();
        data["APP_CONTEXT_BASE_DIRECTORY"] = BaseDirectory;
        data.TryAdd("RUNTIME_IDENTIFIER", RuntimeInformation.ProcessArchitecture == Architecture.Arm64 ? "linux-arm64" : "linux-x64");
        AppContext.s_dataStore = data;
    }

    static string ExecutableFolder()
    {
        const int maxPath = 4096;
        byte* path = stackalloc byte[maxPath];
        long length;
        fixed (byte* self = "/proc/self/exe"u8)
            length = Math.Max(Native.readlink(self, path, (nuint)maxPath - 1), 0);
        while (length > 0 && path[length - 1] != '/')
            length--;
        path[length] = 0;
        return Utf8.Decode(path);
    }

    internal static void RaiseExit()
    {
        if (Interlocked.Exchange(ref isExiting, 1) == 0)
            AppContext.OnProcessExit();
    }
}

[Patches("System.Environment")]
static unsafe class EnvironmentPatches
{
    static RawLock variablesLock;

    public static int get_ExitCode() => Startup.ExitCode;
    public static void set_ExitCode(int value) => Startup.ExitCode = value;
    public static int get_CurrentManagedThreadId() => Threads.CurrentId;
    public static int GetProcessorCount() => Native.monocc_processor_count();
    public static string get_StackTrace() => "   at System.Environment.get_StackTrace()\n" + StackTraces.Current();

    public static void _Exit(int exitCode)
    {
        Startup.ExitCode = exitCode;
        Startup.RaiseExit();
        Native.monocc_exit(Startup.ExitCode);
    }

    public static void FailFast(ref StackCrawlMark mark, string? message, Exception? exception, string? source)
    {
        Utf8.Report("Process terminated.\n" + source + message + "\n" + StackTraces.Current() + "\n");
        if (exception != null)
            Utf8.Report(exception.ToString() + "\n");
        Native.abort();
    }

    public static string? GetEnvironmentVariableCore(string name)
    {
        using var held = new RawLock.Scope(ref variablesLock);
        byte* value = Native.getenv(ref Utf8.Encode(name)[0]);
        return value == null ? null : Utf8.Decode(value);
    }

    public static string? GetEnvironmentVariableCore_NoArrayPool(string name) => GetEnvironmentVariableCore(name);

    public static void SetEnvironmentVariableCore(string name, string? value)
    {
        using var held = new RawLock.Scope(ref variablesLock);
        if (value == null)
            Native.unsetenv(ref Utf8.Encode(name)[0]);
        else
            Native.setenv(ref Utf8.Encode(name)[0], ref Utf8.Encode(value)[0], overwrite: 1);
    }

    public static IDictionary GetEnvironmentVariables()
    {
        using var held = new RawLock.Scope(ref variablesLock);
        var variables = new Hashtable();
        for (byte** entry = Native.monocc_environment(); *entry != null; entry++)
        {
            string text = Utf8.Decode(*entry);
            int equals = text.IndexOf('=');
            if (equals > 0)
                variables[text[..equals]] ??= text[(equals + 1)..];
        }
        return variables;
    }
}

/// <summary>The base directory is always set, so the way to it through the entry assembly is not needed.</summary>
[Patches("System.AppContext")]
static class AppContextPatches
{
    public static string GetBaseDirectoryCore() => Startup.BaseDirectory!;
}

/// <summary>No debugger can attach.</summary>
[QCalls]
static unsafe class DebuggerQCalls
{
    public static int DebugDebugger_IsManagedDebuggerAttached() => 0;
    public static int DebugDebugger_IsLoggingHelper() => 0;
    public static int DebugDebugger_Launch() => 0;
    public static void DebugDebugger_Break() { }
    public static void DebugDebugger_Log(int level, char* category, char* message) { }
}

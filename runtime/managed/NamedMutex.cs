using System;
using System.Collections.Generic;
using Microsoft.Win32.SafeHandles;
using static Interop.Sys;

namespace Monocc.Runtime;

/// <summary>
/// A mutex that processes share through locks on a file, which the kernel drops when a process ends. Each process that has it
/// open shares a lock on the first byte, and the owner locks the second. The owner also sets that byte, so one that is found
/// set was abandoned.
/// </summary>
sealed unsafe class NamedMutex(string path, SafeFileHandle file) : OwnedMutex
{
    const int NotFound = 2, PathNotFound = 3, AccessDenied = 5, AlreadyExists = 183, NameTooLong = 206;
    const int Presence = 0, Ownership = 1, MaxNameLength = 255, LongestPause = 20;

    /// <summary>The locks belong to the process, so it has one object for each name.</summary>
    static readonly Dictionary<string, NamedMutex> opened = [];
    int handles = 1;

    /// <summary>The error is Win32's, as CoreLib expects it.</summary>
    internal static NamedMutex? Open(string name, bool isForUser, bool creates, out int error)
    {
        bool isGlobal = name.StartsWith(@"Global\", StringComparison.Ordinal);
        if (isGlobal || name.StartsWith(@"Local\", StringComparison.Ordinal))
            name = name[(name.IndexOf('\\') + 1)..];
        error = name.Length > MaxNameLength ? NameTooLong : name.AsSpan().ContainsAny('/', '\\') ? PathNotFound : 0;
        if (error != 0)
            return null;

        string scope = (isGlobal ? "global" : "session" + Native.getsid(0)) + (isForUser ? "-user" + GetEUid() : "");
        string path = "/tmp/.monocc-mutex-" + scope + "-" + HashOf(name).ToString("x");
        lock (opened)
        {
            bool exists = opened.TryGetValue(path, out NamedMutex? mutex);
            if (exists)
                mutex!.handles++;
            else if ((mutex = Attach(path, isForUser, creates, out exists, out error)) != null)
                opened.Add(path, mutex);
            error = exists && creates ? AlreadyExists : error;
            return mutex;
        }
    }

    /// <summary>FNV-1a, since a name may be longer than a file's can be.</summary>
    static UInt128 HashOf(string name)
    {
        var hash = new UInt128(0x6C62272E07BB0142, 0x62B821756295C58D);
        foreach (char c in name)
            hash = (hash ^ c) * new UInt128(0x1000000, 0x13B);
        return hash;
    }

    static NamedMutex? Attach(string path, bool isForUser, bool creates, out bool exists, out int error)
    {
        const OpenFlags flags = OpenFlags.O_RDWR | OpenFlags.O_CLOEXEC | OpenFlags.O_NOFOLLOW;
        int mode = isForUser ? 0b110_000_000 : 0b110_110_110;
        SafeFileHandle file = creates ? Interop.Sys.Open(path, flags | OpenFlags.O_CREAT | OpenFlags.O_EXCL, mode) : new();
        if (file.IsInvalid)
            file = Interop.Sys.Open(path, flags, mode);
        else
            FChMod(file, mode);

        bool isForeign = isForUser && !file.IsInvalid && FStat(file, out FileStatus status) == 0 && status.Uid != GetEUid();
        exists = !file.IsInvalid && !isForeign && LockFileRegion(file, Presence, 1, LockType.F_WRLCK) != 0;
        error = isForeign || (file.IsInvalid && creates) ? AccessDenied : exists || creates ? 0 : NotFound;
        if (error != 0)
        {
            file.Dispose();
            return null;
        }

        var mutex = new NamedMutex(path, file);
        if (!exists)
            mutex.Mark(false);
        while (LockFileRegion(file, Presence, 1, LockType.F_RDLCK) != 0) // Another process is creating it.
            Native.sched_yield();
        return mutex;
    }

    /// <summary>Gives what the byte was.</summary>
    bool Mark(bool isHeld)
    {
        bool wasHeld = false;
        PRead(file, (byte*)&wasHeld, 1, Ownership);
        PWrite(file, (byte*)&isHeld, 1, Ownership);
        return wasHeld;
    }

    internal override int WaitAlone(int timeout, WaitOptions options)
    {
        var deadline = new Deadline(timeout);
        int result = base.WaitAlone(timeout, options);
        if (result == Waits.TimedOut || !IsHeldOnce)
            return result;

        // Waiting in the kernel could neither time out nor be interrupted.
        bool isLocked = false;
        try
        {
            for (int pause = 1; !(isLocked = LockFileRegion(file, Ownership, 1, LockType.F_WRLCK) == 0) && !deadline.HasPassed; pause++)
                Waits.Wait([], Math.Min(pause, LongestPause), options);
        }
        finally
        {
            if (!isLocked)
                GiveUp();
        }
        return !isLocked ? Waits.TimedOut : Mark(true) ? Waits.Abandoned : result;
    }

    void GiveUp()
    {
        using var held = new Waits.Scope();
        base.Signal(1, out _);
        ServeWaiters();
    }

    internal override int Signal(int count, out int previous)
    {
        if (IsHeldOnce)
        {
            Mark(false);
            LockFileRegion(file, Ownership, 1, LockType.F_UNLCK);
        }
        return base.Signal(count, out previous);
    }

    internal override void Abandon()
    {
        if (!file.IsClosed)
            LockFileRegion(file, Ownership, 1, LockType.F_UNLCK);
        base.Abandon();
    }

    internal override void Close()
    {
        lock (opened)
        {
            if (--handles > 0)
                return;
            opened.Remove(path);
            file.Dispose();
        }
    }
}

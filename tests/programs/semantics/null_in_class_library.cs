// A null pointer or byref throws when it is used: at a small offset too, and by the class library.
using System;
using System.Collections.Generic;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;
using System.Threading;

static unsafe class Program
{
    [MethodImpl(MethodImplOptions.NoInlining)]
    static byte* Null() => null;

    static ref T NullRef<T>() => ref Unsafe.AsRef<T>(Null());

    static void Try(Action action, [CallerArgumentExpression(nameof(action))] string text = "")
    {
        try
        {
            action();
            Console.WriteLine($"{text}: nothing");
        }
        catch (Exception failure)
        {
            Console.WriteLine($"{text}: {failure.GetType().Name}");
        }
    }

    static void Use<T>(T value) => GC.KeepAlive(value);

    static void Main()
    {
        byte* block = stackalloc byte[64];
        Try(() => Use(Null()[100]));
        Try(() => ((long*)Null())[block[0] + 2] = 1);
        Try(() => Use(Null()[(long)block]));
        Try(() => Use(Unsafe.Add(ref NullRef<int>(), 3)));
        Try(() => Buffer.MemoryCopy(block, block, 4, 8));
        Try(() => Use(Unsafe.Read<int>(Null())));
        Try(() => Unsafe.Write(Null(), 1L));
        Try(() => Use(Unsafe.ReadUnaligned<int>(Null())));
        Try(() => Unsafe.WriteUnaligned(ref NullRef<byte>(), 1.0));
        Try(() => Unsafe.CopyBlock(Null(), block, 8));
        Try(() => Unsafe.CopyBlock(Null(), Null(), 0));
        Try(() => Unsafe.InitBlock(Null(), 1, 8));
        Try(() => Use(Marshal.ReadByte((nint)Null())));
        Try(() => Use(Marshal.ReadInt32((nint)Null())));
        Try(() => Use(Marshal.ReadInt64((nint)Null(), 8)));
        Try(() => Marshal.WriteInt16((nint)Null(), 1));
        Try(() => Marshal.WriteIntPtr((nint)Null(), 16, 1));
        Try(() => Buffer.MemoryCopy(Null(), block, 64, 8));
        Try(() => Buffer.MemoryCopy(block, Null(), 64, 8));
        Try(() => Buffer.MemoryCopy(Null(), Null(), 0, 0));
        Try(() => NativeMemory.Clear(Null(), 8));
        Try(() => NativeMemory.Clear(Null(), 0));
        Try(() => NativeMemory.Fill(Null(), 8, 1));
        Try(() => NativeMemory.Copy(Null(), block, 8));
        Try(() => Use(Vector128.Load(Null())));
        Try(() => Use(Vector128.LoadUnsafe(ref NullRef<int>())));
        Try(() => Vector128<byte>.One.Store(Null()));
        Try(() => Use(Vector.Load(Null())));
        Try(() => Use(Vector4.Load((float*)Null())));
        Try(() => Use(Volatile.Read(ref NullRef<int>())));
        Try(() => Interlocked.Increment(ref NullRef<long>()));
        Try(() => int.TryParse("1", out NullRef<int>()));
        Try(() => Use(NullRef<int>().ToString()));
        Try(() => Use(NullRef<DateTime>().Year));
        Try(() => Use(NullRef<Guid>().GetHashCode()));
        Try(() => Use(NullRef<decimal>().ToString()));
        Try(() => Use(CollectionsMarshal.GetValueRefOrNullRef(new Dictionary<int, TimeSpan>(), 1).Days));
        Try(() => Use(MemoryMarshal.GetArrayDataReference<int>(null)));
        Try(() => Use(new Span<byte>(Null(), 8).Length));
        Try(() => Use(new Span<byte>(Null(), 0).ToArray()));
    }
}

// Cryptography, compression, processes, pipes, signals and the runtime's own notifications.
// modes: -O0 jit
using System;
using System.Diagnostics;
using System.IO;
using System.IO.Compression;
using System.IO.MemoryMappedFiles;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Threading;

static class Program
{
    static void Cryptography()
    {
        using var aes = Aes.Create();
        aes.Key = new byte[32];
        Console.WriteLine(Convert.ToHexString(aes.EncryptCbc("hello"u8, new byte[16])));
        Console.WriteLine(Convert.ToHexString(Rfc2898DeriveBytes.Pbkdf2("secret", "salt"u8.ToArray(), 100, HashAlgorithmName.SHA512, 8)));
        using var key = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        byte[] signature = key.SignData("x"u8, HashAlgorithmName.SHA256);
        Console.WriteLine($"{key.VerifyData("x"u8, signature, HashAlgorithmName.SHA256)} {key.VerifyData("y"u8, signature, HashAlgorithmName.SHA256)}");
    }

    static void Compression()
    {
        var packed = new MemoryStream();
        using (var zip = new ZipArchive(packed, ZipArchiveMode.Create, leaveOpen: true))
        using (var writer = new StreamWriter(new BrotliStream(zip.CreateEntry("text.br").Open(), CompressionLevel.Optimal)))
            writer.Write(new string('z', 10000));
        ZipArchiveEntry entry = new ZipArchive(packed).Entries[0];
        Console.WriteLine($"{entry.Name} {entry.Length < 100} {new StreamReader(new BrotliStream(entry.Open(), CompressionMode.Decompress)).ReadToEnd().Length}");
    }

    static void OperatingSystem()
    {
        var signalled = new ManualResetEventSlim();
        using var registration = PosixSignalRegistration.Create(PosixSignal.SIGWINCH, _ => signalled.Set());
        using var shell = Process.Start(new ProcessStartInfo("sh", ["-c", "echo child; kill -WINCH $PPID; exit 3"]) { RedirectStandardOutput = true });
        Console.WriteLine(shell.StandardOutput.ReadLine());
        shell.WaitForExit();
        Console.WriteLine($"exit {shell.ExitCode}, signalled {signalled.Wait(60000)}");

        using var file = MemoryMappedFile.CreateNew(null, 100);
        using MemoryMappedViewAccessor first = file.CreateViewAccessor(), second = file.CreateViewAccessor();
        first.Write(4, 7L);
        Console.WriteLine($"{second.ReadInt64(4)} {RuntimeInformation.RuntimeIdentifier}");
    }

    static int Descend(int depth) => depth == 0 ? throw new ArithmeticException("deep") : Descend(depth - 1) ^ Descend(depth - 1);

    static void Notifications()
    {
        void Report(object sender, FirstChanceExceptionEventArgs e) => Console.WriteLine("first chance: " + e.Exception.Message);
        AppDomain.CurrentDomain.FirstChanceException += Report;
        try
        {
            try { Descend(600); }
            catch (Exception e) when (e.Message.Length > 0) { Console.WriteLine("again"); throw; }
        }
        catch (ArithmeticException) { }
        AppDomain.CurrentDomain.FirstChanceException -= Report;
        try { Descend(1); } catch (ArithmeticException) { Console.WriteLine("unreported"); }

        object gate = new();
        long before = Monitor.LockContentionCount;
        var rival = new Thread(() => { lock (gate) Console.WriteLine("contended"); });
        lock (gate)
        {
            rival.Start();
            Console.WriteLine(SpinWait.SpinUntil(() => Monitor.LockContentionCount > before, 60000));
        }
        rival.Join();
    }

    static void Main()
    {
        Cryptography();
        Compression();
        OperatingSystem();
        Notifications();
    }
}

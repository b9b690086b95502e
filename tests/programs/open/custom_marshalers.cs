using System;
using System.Runtime.InteropServices;

sealed class Shouting(string suffix) : ICustomMarshaler
{
    nint allocated;

    static ICustomMarshaler GetInstance(string cookie)
    {
        Console.WriteLine($"instance for '{cookie}'");
        return new Shouting(cookie);
    }

    public nint MarshalManagedToNative(object value) => allocated = Marshal.StringToHGlobalAnsi(value.ToString().ToUpperInvariant() + suffix);
    public object MarshalNativeToManaged(nint text) => Marshal.PtrToStringAnsi(text) + suffix;
    public void CleanUpNativeData(nint text) => Console.WriteLine($"cleaned {Marshal.PtrToStringAnsi(text)} {text == allocated}");
    public void CleanUpManagedData(object value) => Console.WriteLine($"dropped {value}");
    public int GetNativeDataSize() => -1;
}

static class Program
{
    [DllImport("libc")]
    static extern nint strlen([MarshalAs(UnmanagedType.CustomMarshaler, MarshalTypeRef = typeof(Shouting), MarshalCookie = "!!")] object text);

    [DllImport("libc")]
    [return: MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Shouting", MarshalCookie = "?")]
    static extern string strchr([MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Shouting", MarshalCookie = "!!")] string text, int wanted);

    [DllImport("libc")]
    static extern int strtol(nint text, [MarshalAs(UnmanagedType.CustomMarshaler, MarshalType = "Shouting")] out string rest, int radix);

    static void Main()
    {
        Console.WriteLine(strlen(new Version(1, 2)));
        Console.WriteLine(strchr("quiet", 'Z') == null);
        Console.WriteLine($"{strtol(Marshal.StringToHGlobalAnsi("12 more"), out string rest, 10)}{rest}");
    }
}

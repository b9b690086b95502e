using System;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

static class Delegates
{
    /// <summary>For a code address that the compiler could not follow: with no target, the method is static.</summary>
    static void Bind(Delegate self, object? target, nint code, nint openThunk)
    {
        self._target = target ?? self;
        self._methodPtr = target == null ? openThunk : code;
        self._methodPtrAux = target == null ? code : 0;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static void CheckTarget(object? target)
    {
        if (target == null)
            MulticastDelegate.ThrowNullThisInDelegateToInstance();
    }
}

[Patches("System.Delegate")]
static unsafe partial class DelegatePatches
{
    public static nint GetMulticastInvoke(Delegate self) => (nint)TypeRecord.Of(self)->MulticastThunk;

    /// <summary>CoreLib never calls this address; it only has to differ from zero.</summary>
    public static nint GetInvokeMethod(Delegate self) => (nint)TypeRecord.Of(self)->MulticastThunk;

    /// <summary>A method has one address, and Equals has compared those already.</summary>
    public static bool InternalEqualMethodHandles(Delegate left, Delegate right) => false;
}

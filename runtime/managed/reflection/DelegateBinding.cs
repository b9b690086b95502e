// Delegates from methods, and methods from delegates. They are filled in as compiled code fills them.
using System;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

static unsafe partial class DelegatePatches
{
    public static object? DynamicInvokeImpl(Delegate self, object?[]? arguments) =>
        RuntimeType.GetMethodBase(MethodHandle.InfoOf(DelegateBinding.InvokeOf(TypeRecord.Of(self))))!.Invoke(self, arguments);

    public static MethodInfo GetMethodImpl(Delegate self)
    {
        if (self._methodBase is MethodInfo known)
            return known;
        MethodHandle* method = Native.monocc_reflect_method_of_code(self._methodPtrAux != 0 ? self._methodPtrAux : self._methodPtr);
        if (method == null)
            method = DelegateBinding.InvokeOf(TypeRecord.Of(self));
        return (MethodInfo)(self._methodBase = RuntimeType.GetMethodBase(MethodHandle.InfoOf(method))!);
    }

    public static bool BindToMethodInfo(Delegate self, object? target, IRuntimeMethodInfo method, RuntimeType owner,
        DelegateBindingFlags flags) =>
        DelegateBinding.TryBind(self, target, MethodHandle.From(method), flags);

    public static bool BindToMethodName(Delegate self, object? target, RuntimeType owner, string name, DelegateBindingFlags flags)
    {
        StringComparison comparison = flags.HasFlag(DelegateBindingFlags.CaselessMatching)
            ? StringComparison.OrdinalIgnoreCase
            : StringComparison.Ordinal;
        for (TypeRecord* type = TypeRecord.From(owner); type != null; type = type->Parent)
            for (MethodHandle* method = Native.monocc_reflect_method(type, 0); method != null;
                method = Native.monocc_reflect_method(type, method->Next))
                if (method->IsGenericDefinition == 0 && name.Equals(Utf8.Decode(method->Name), comparison) &&
                    DelegateBinding.TryBind(self, target, method, flags))
                    return true;
        return false;
    }
}

static unsafe class DelegateBinding
{
    internal static MethodHandle* InvokeOf(TypeRecord* type) => Methods.Find(type, "Invoke"u8);

    /// <summary>The result, and then the parameters.</summary>
    static RuntimeType[] SignatureOf(MethodHandle* method)
    {
        Native.monocc_reflect_signature(method, out RecordList types);
        return types.ToArray<RuntimeType>();
    }

    static bool Converts(RuntimeType source, RuntimeType target, bool isRelaxed)
    {
        TypeRecord* from = TypeRecord.From(source), to = TypeRecord.From(target);
        if (from->IsValueType && to->IsValueType)
            return from == to || (from->Table.IsPrimitive && from->PrimitiveType == to->PrimitiveType);
        return from == to || (isRelaxed && from->IsReference && Casts.IsAssignable(from, to));
    }

    internal static bool TryBind(Delegate self, object? target, MethodHandle* method, DelegateBindingFlags flags)
    {
        if (flags.HasFlag(method->IsStatic ? DelegateBindingFlags.InstanceMethodOnly : DelegateBindingFlags.StaticMethodOnly))
            return false;
        MethodHandle* invoke = InvokeOf(TypeRecord.Of(self));
        RuntimeType[] given = SignatureOf(invoke), taken = SignatureOf(method);
        int count = taken.Length - (method->IsStatic ? 1 : 0);
        bool isOpen = count == given.Length - 1, isRelaxed = flags.HasFlag(DelegateBindingFlags.RelaxedSignature);
        if (isOpen ? target != null || flags.HasFlag(DelegateBindingFlags.ClosedDelegateOnly)
                   : count != given.Length || flags.HasFlag(DelegateBindingFlags.OpenDelegateOnly) ||
                       (target == null && flags.HasFlag(DelegateBindingFlags.NeverCloseOverNull)))
            return false;
        if (!Converts(taken[0], given[0], isRelaxed))
            return false;
        // Counted from the end, all but the first argument line up.
        for (int i = 1; i < count; i++)
            if (!Converts(given[^i], taken[^i], isRelaxed))
                return false;
        if (count > 0 &&
            !TakesFirst(method, method->IsStatic ? taken[1] : method->Owner->Type, isOpen ? given[1] : null, target, isRelaxed))
            return false;
        if (method->Owner->IsOpen || method->IsGenericDefinition != 0)
            throw new ArgumentException(SR.Arg_DlgtTargMeth);

        if (isOpen)
        {
            bool dispatches = method->CanBeOverridden && !method->Owner->IsValueType;
            self._methodPtrAux = Native.monocc_reflect_code(method, dispatches ? Entrance.Virtual : Entrance.Direct);
            self._methodPtr = Native.monocc_reflect_code(invoke, Entrance.DelegateOpen);
            self._target = self;
        }
        else
        {
            self._methodPtr =
                Native.monocc_reflect_code(method->IsStatic ? method : Methods.TargetFor(target, method), Entrance.ForObjects);
            self._target = target!;
        }
        return true;
    }

    /// <summary>An open delegate passes an argument of the given type, and a closed one its target.</summary>
    static bool TakesFirst(MethodHandle* method, RuntimeType first, RuntimeType? given, object? target, bool isRelaxed)
    {
        bool isValueReceiver = !method->IsStatic && first.IsValueType;
        if (given is null)
            return (TypeRecord.From(first)->IsReference || isValueReceiver) && (target == null || first.IsInstanceOfType(target));
        return isValueReceiver
            ? given.IsByRef && (object?)given.GetElementType() == first
            : Converts(given, first, isRelaxed || !method->IsStatic);
    }
}

/// <summary>The stock method emits code for most delegate types. Here the compiler writes it.</summary>
[Patches("System.Dynamic.Utils.DelegateHelpers", isInCoreLib: false)]
static unsafe class DelegateHelpersPatches
{
    static object? Run(Func<object?[], object?> handler, object?[] arguments) => handler(arguments);

    public static Delegate CreateObjectArrayDelegate(Type type, Func<object?[], object?> handler)
    {
        TypeRecord* record = TypeRecord.From((RuntimeType)type);
        var result = Unsafe.As<Delegate>(Objects.Allocate(record));
        result._methodPtr = Native.monocc_reflect_code(DelegateBinding.InvokeOf(record), Entrance.DelegatePacking);
        result._target = handler;
        return result;
    }
}

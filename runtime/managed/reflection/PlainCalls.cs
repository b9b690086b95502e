using System;
using System.Globalization;
using System.Reflection;
using System.Runtime.CompilerServices;

namespace Monocc.Runtime;

/// <summary>
/// CoreCLR compiles a stub for a method that reflection calls again, which would take us as long as 100,000 calls. Most calls
/// need none, nor CoreLib's conversions: the receiver is an object, and each argument has its parameter's type already.
/// </summary>
[Shortcuts("System.Reflection.MethodBaseInvoker")]
static unsafe class PlainCallShortcuts
{
    const int MaxArguments = 4;

    public static object? InvokeWithNoArgs(MethodBaseInvoker self, object? target, BindingFlags options) =>
        IsPlain(self, [], options) ? Call(self._signature!, target, []) : self.InvokeWithNoArgs(target, options);

    public static void InvokePropertySetter(
        MethodBaseInvoker self, object? target, BindingFlags options, Binder? binder, object? value, CultureInfo? culture)
    {
        if (IsPlain(self, [value], options))
            Call(self._signature!, target, new(ref value));
        else
            self.InvokePropertySetter(target, options, binder, value, culture);
    }

    public static object? InvokeWithOneArg(
        MethodBaseInvoker self, object? target, BindingFlags options, Binder? binder, object?[] arguments, CultureInfo? culture)
    {
        object? value = arguments[0];
        return IsPlain(self, [value], options)
            ? Call(self._signature!, target, new(ref value))
            : self.InvokeWithOneArg(target, options, binder, arguments, culture);
    }

    public static object? InvokeWithFewArgs(
        MethodBaseInvoker self, object? target, BindingFlags options, Binder? binder, object?[] arguments, CultureInfo? culture)
    {
        // Another thread may change the array once its elements have been checked.
        Span<object?> copies = ((Span<object?>)[null, null, null, null])[..arguments.Length];
        for (int i = 0; i < copies.Length; i++)
            copies[i] = arguments[i];
        return IsPlain(self, copies, options)
            ? Call(self._signature!, target, copies)
            : self.InvokeWithFewArgs(target, options, binder, arguments, culture);
    }

    /// <summary>CoreLib has checked the receiver, and the number of arguments. A method's first call prepares its invoker.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    static bool IsPlain(MethodBaseInvoker self, ReadOnlySpan<object?> arguments, BindingFlags options)
    {
        MethodHandle* method = MethodHandle.From(self._signature!._pMethod);
        if (method->Invoker == null || method->CanBeOverridden || method->IsConstructor || method->Owner->Table.IsNullable ||
            (options & BindingFlags.DoNotWrapExceptions) != 0)
            return false;
        for (int i = 0; i < arguments.Length; i++)
        {
            TypeRecord* parameter = TypeRecord.From(self._argTypes[i]);
            bool fits = arguments[i] is not { } value
                ? parameter->IsReference
                : value is not Missing &&
                  (TypeRecord.Of(value) == parameter || (parameter->IsReference && Casts.IsAssignable(TypeRecord.Of(value), parameter)));
            if (!fits)
                return false;
        }
        return true;
    }

    /// <summary>The arguments must be on the stack.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining), SkipLocalsInit]
    static object? Call(Signature signature, object? target, Span<object?> arguments)
    {
        Unsafe.SkipInit(out Addresses addresses);
        void** all = (void**)&addresses;
        all[0] = Unsafe.AsPointer(ref target);
        for (int i = 0; i < arguments.Length; i++)
            all[i + 1] = TypeRecord.From(signature.Arguments[i])->IsReference
                ? Unsafe.AsPointer(ref arguments[i])
                : Unsafe.AsPointer(ref arguments[i]!.GetRawData());
        MethodHandle* method = MethodHandle.From(signature._pMethod);
        return CallAndWrap(method, method->IsStatic ? all + 1 : all, TypeRecord.From(signature.ReturnType));
    }

    static object? CallAndWrap(MethodHandle* method, void** arguments, TypeRecord* resultType)
    {
        try
        {
            return Invocation.Call(method, arguments, resultType);
        }
        catch (Exception cause)
        {
            throw new TargetInvocationException(cause);
        }
    }

    [InlineArray(1 + MaxArguments)]
    struct Addresses
    {
        nint first;
    }
}

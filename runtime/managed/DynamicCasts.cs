using System;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Monocc.Runtime;

/// <summary>Casts and calls that an IDynamicInterfaceCastable decides, for the interfaces that its class lacks.</summary>
static unsafe class DynamicCasts
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    internal static bool Accepts(object value, TypeRecord* target, bool throws) =>
        TypeRecord.Of(value)->CastsDynamically && Ask(value, target, throws);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static bool Ask(object value, TypeRecord* target, bool throws) =>
        target->Table.IsInterface && Unsafe.As<IDynamicInterfaceCastable>(value).IsInterfaceImplemented(new(target->Type), throws);

    /// <summary>The code for a method of the interface, which the key identifies.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    static void* FindTarget(object receiver, TypeRecord* declaring, void* key)
    {
        TypeRecord* implementation = ImplementationOf(receiver, declaring);
        Objects.RequireConstructed(implementation);
        void* code = Native.monocc_dispatch_find(implementation, key);
        if (code == null)
            Faults.MissingDispatch(receiver);
        return code;
    }

    /// <summary>The interface whose default methods stand for those of the declaring one.</summary>
    internal static TypeRecord* ImplementationOf(object receiver, TypeRecord* declaring)
    {
        RuntimeType? named = Unsafe.As<IDynamicInterfaceCastable>(receiver).GetInterfaceImplementation(new(declaring->Type)).m_type;
        if (named is null)
            Faults.InvalidCast(TypeRecord.Of(receiver), declaring);

        TypeRecord* implementation = TypeRecord.From(named);
        if (!implementation->Table.IsInterface)
            throw new InvalidOperationException(SR.Format(SR.IDynamicInterfaceCastable_NotInterface, named));
        if (!implementation->IsDynamicImplementation)
            throw new InvalidOperationException(SR.Format(SR.IDynamicInterfaceCastable_MissingImplementationAttribute, named,
                                                          nameof(DynamicInterfaceCastableImplementationAttribute)));
        if (!Casts.IsAssignable(implementation, declaring))
            throw new InvalidOperationException(SR.Format(SR.IDynamicInterfaceCastable_DoesNotImplementRequested, named, declaring->Type));
        return implementation;
    }
}

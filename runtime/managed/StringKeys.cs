using System.Collections.Generic;
using System.Runtime.CompilerServices;
using Ordinal = System.Collections.Generic.NonRandomizedStringEqualityComparer.OrdinalComparer;

namespace Monocc.Runtime;

/// <summary>
/// What a Dictionary or a HashSet of strings calls in place of its comparer. One that was given none has CoreLib's ordinal one,
/// in any program, so these test for it and call it directly.
/// </summary>
static class StringKeys
{
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static bool AreEqual(IEqualityComparer<string> comparer, string left, string right) =>
        comparer is Ordinal ordinal ? ordinal.Equals(left, right) : comparer.Equals(left, right);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static int HashOf(IEqualityComparer<string> comparer, string key) =>
        comparer is Ordinal ordinal ? ordinal.GetHashCode(key) : comparer.GetHashCode(key);
}

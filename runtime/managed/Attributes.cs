using System;

namespace Monocc.Runtime;

/// <summary>
/// Each public method of the class replaces the method of the named framework type that has the same name and
/// parameters. A receiver is the first parameter. A generic type's patches have its type parameters. Outside CoreLib,
/// `void*` stands for any pointer.
/// </summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class PatchesAttribute(string fullName, bool isInCoreLib = true) : Attribute
{
    internal string FullName => fullName;
    internal bool IsInCoreLib => isInCoreLib;
}

/// <summary>
/// Like <see cref="PatchesAttribute"/> for a type of CoreLib, but the original keeps its body. A shortcut takes the common cases,
/// and calls the original for the rest.
/// </summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class ShortcutsAttribute(string fullName) : Attribute
{
    internal string FullName => fullName;
}

/// <summary>Each public method of the class implements the QCall whose entry point has its name.</summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class QCallsAttribute : Attribute;

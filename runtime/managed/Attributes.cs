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

/// <summary>Each public method of the class implements the QCall whose entry point has its name.</summary>
[AttributeUsage(AttributeTargets.Class)]
sealed class QCallsAttribute : Attribute;

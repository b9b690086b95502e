// Monocc.dll. Its attributes mean nothing to stock .NET, so code that uses them runs there unchanged.
using System;

namespace Monocc;

/// <summary>Lets the method's floating-point results change for speed, as <c>--fast-math</c> does for all methods.</summary>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Constructor, Inherited = false)]
public sealed class FastMathAttribute : Attribute;

/// <summary>Fails an optimised <c>monocc build</c> unless every innermost loop of the method is vectorised.</summary>
[AttributeUsage(AttributeTargets.Method | AttributeTargets.Constructor, Inherited = false)]
public sealed class MustVectorizeAttribute : Attribute;

#pragma once

#include "frontend/import/emitter.h"

namespace monocc {

/// Emits a call in line, if the callee is one that the compiler knows: one whose IL is only a placeholder, or whose
/// answer follows from its generic or constant arguments. Otherwise it gives nothing and has no effect.
std::optional<Value> expandCall(Emitter &emitter, Method *callee, Values arguments);

/// The one runtime setting that is folded into the framework's code.
constexpr const char *resourceKeysSetting = "System.Resources.UseSystemResourceKeys";

/// What the framework's code depends on, as text for a cache key: folded settings, and packages that replace its parts.
std::string settingsThatFold(const Application &application);

/// A call being expanded.
struct CallSite {
  Emitter &emit;
  Method *callee;
  Values arguments;

  Type *generic(size_t index = 0) const { return callee->arguments[index]; }
  Type *parameter(size_t index) const { return callee->flatSignature().parameters[index]; }
  Type *result() const { return callee->signature().result; }
  /// The argument, converted to its parameter's type.
  Value operator[](size_t index) const { return emit.coerce(arguments[index], parameter(index)); }
};

/// Nothing declines the call. A method with no result expands to `Value{}`.
using Expanded = std::optional<Value>;

/// Applies to every overload of the method in any assembly of the framework.
struct Expansion {
  std::string_view type, method; ///< The type's name is without its namespace.
  Expanded (*expand)(const CallSite &);
};

/// Pointer arithmetic, spans and raw object data: expand_memory.cpp.
std::span<const Expansion> memoryExpansions();
/// Questions about types, and objects chosen by type: expand_types.cpp.
std::span<const Expansion> typeExpansions();

} // namespace monocc

#pragma once

#include "frontend/types/method.h"

#include <map>

namespace monocc {

/// The methods of Monocc.Runtime that stand in for the class library's: its calls into CoreCLR, and the few methods
/// that would pull in reflection. The table is the C# itself; runtime/managed/Attributes.cs gives the rules.
class Patches {
public:
  explicit Patches(TypeSystem &types);

  /// The static method to call in place of the given one, or null. A shortcut's own call still reaches the original.
  Method *replacementFor(Method *method, const Method *caller = nullptr) const;

  /// The names of the methods that patches are for, and that CoreLib does not have.
  std::vector<std::string> missingFromCoreLib() const;
  /// Every patch, for the test that those for other assemblies also have something to replace.
  std::vector<MethodDefinition *> all() const;

private:
  struct Patch {
    std::string_view type; ///< Its full name.
    MethodDefinition *body;
    bool isForCoreLib, isShortcut;
  };

  bool hasTarget(const Patch &patch) const;

  TypeSystem &types;
  std::multimap<std::string_view, Patch> byMethodName;
  std::map<std::string_view, MethodDefinition *> byEntryPoint;
};

/// The target of a P/Invoke.
struct NativeImport {
  std::string_view library, entryPoint;
  uint32_t flags;

  static NativeImport of(const Method *method);
  /// The DllImportSearchPath that the method, or else its assembly, asks for.
  static std::optional<uint32_t> searchPathOf(const Method *method);
  bool isQCall() const { return library == "QCall"; }
};

} // namespace monocc

#pragma once

#include "frontend/import/body_provider.h"

#include <llvm/ADT/StringSet.h>

namespace monocc {

/// Chooses what an open executable gets compiled. A service can reach a hundred thousand methods and runs a tenth of
/// them, and the JIT takes a millisecond for each that the build left out.
class LikelyCode {
public:
  /// The list, which scripts/profile-framework makes, has the framework's methods that common programs run.
  LikelyCode(BodyProvider &provider, const std::filesystem::path &list);

  /// Asked once for each method. The caller is null for a root; if it names the method, the call is direct.
  bool admits(Method *method, Method *caller, bool isDirect);
  /// Whether a method that nothing calls is likely to be invoked, if reflection comes to its type.
  bool isExpected(Method *method);

private:
  bool isListed(Method *method);

  BodyProvider &provider;
  llvm::StringSet<> names;
  boost::unordered_flat_map<const MethodDefinition *, bool> listed;
  /// How many calls away from the user's code the framework's methods are.
  boost::unordered_flat_map<Method *, unsigned> distances;
  size_t unlisted = 0, ofPackages = 0;
};

} // namespace monocc

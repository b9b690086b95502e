#pragma once

#include "aot/analysis/reachability.h"
#include "monocc/facts/profile.h"
#include "monocc/facts/unit_options.h"

#include <llvm/ADT/StringMap.h>

namespace monocc {

/// Where a profile has seen each virtual, interface and delegate call go, and what each cast was given.
class ProfiledCalls {
public:
  explicit ProfiledCalls(const Reachability &reachable);

  /// The entry is that of the body's method. What the program can no longer reach is left out.
  void add(const ir::Function &body, const Profile::Entry &entry);
  /// Null if the profile has too little to say.
  const CallTargets *targetsOf(const ir::Instruction &call) const;

private:
  const Reachability &reachable;
  llvm::StringMap<ir::Symbol> symbols; ///< Those that a guard can test for, by their link names.
  std::unordered_map<const ir::Instruction *, CallTargets> answers;
};

} // namespace monocc

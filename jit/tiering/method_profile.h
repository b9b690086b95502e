#pragma once

#include "monocc/facts/unit_options.h"
#include "monocc/units/object_cache.h"

namespace monocc {

/// What a method did while it was instrumented. It is empty if the method ran too little to tell.
struct MethodProfile {
  uint64_t shape = 0;
  std::vector<uint64_t> counts;   ///< As CounterLayout arranges them.
  std::vector<CallTargets> calls; ///< In the order of `sampledCallsOf`.

  /// A measure of the work in one call.
  double countsPerCall() const;
};

/// Keeps profiles in the cache. A later run of the program then makes the same IR, and finds its objects there too.
class ProfileStore {
public:
  /// `context` is a hash of all but the assemblies that decides what IR a method has.
  ProfileStore(TypeSystem &types, const ObjectCache &cache, std::string context)
      : types(types), cache(cache), context(std::move(context)) {}

  void save(Method *method, const MethodProfile &profile) const;
  /// Nothing if an assembly that it names has changed.
  std::optional<MethodProfile> find(Method *method) const;

private:
  std::string keyOf(Method *method) const;
  /// The identities of the assemblies that an encoded symbol names.
  std::string modulesOf(std::string_view code) const;

  TypeSystem &types;
  const ObjectCache &cache;
  std::string context;
};

} // namespace monocc

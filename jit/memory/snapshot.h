#pragma once

#include "jit/memory/live_image.h"
#include "monocc/units/object_cache.h"

namespace monocc {

/// A program's linked code and data, kept in the cache from one run to the next. Start-up would take several
/// times as long if it had to find each method's object in the cache and link it again.
class Snapshot {
public:
  /// `context` is everything but the assemblies that decides what code is generated.
  Snapshot(const ObjectCache &cache, TypeSystem &types, const std::string &context);

  /// Does nothing, and gives false, unless there is one and every assembly that it was made from is unchanged.
  bool restore(LiveImage &image);
  void save(const LiveImage &image);

private:
  const ObjectCache &cache;
  TypeSystem &types;
  std::string key;
};

} // namespace monocc

#pragma once

#include "jit/memory/live_image.h"
#include "monocc/units/object_cache.h"

namespace monocc {

/// A program's linked code and data, kept in the cache from one run to the next. Start-up would take several
/// times as long if it had to find each method's object in the cache and link it again.
class Snapshot {
public:
  /// `context` is everything but the assemblies that decides what code is generated.
  Snapshot(const ObjectCache &cache, TypeSystem &types, LiveImage &image, const std::string &context);

  /// Takes the program's own, or else that of the version before it. It keeps what no changed assembly has a part in.
  /// False if there is none.
  bool restore();
  void save();

private:
  const ObjectCache &cache;
  TypeSystem &types;
  LiveImage &image;
  std::string key;
  std::string latestKey; ///< Of an entry that has the key of the last one saved for any version of the program.
};

} // namespace monocc

#pragma once

#include "frontend/types/type_system.h"
#include "image/data_image.h"
#include "monocc/units/object_cache.h"

#include <future>

namespace monocc {

/// What an executable holds of one assembly.
struct CarriedAssembly {
  std::string name;
  bool inFramework = false;
  std::string bytes = {}, pdb = {};
  bool isUsed = false, isCompressed = false;
  uint64_t expandedSize = 0;
  const Metadata *metadataOnly = nullptr; ///< If it is set, the bytes are yet to be made from it.
};

/// What reflection reads in an executable: its assemblies, and the table of its symbols. An open one has every
/// assembly with its IL, and lists every symbol.
class ReflectionData {
public:
  /// It starts to compress assemblies, on another thread. `methods` are those that the executable has addresses for.
  ReflectionData(TypeSystem &types, std::span<Method *const> methods, bool isOpen, const ObjectCache &cache,
                 const std::string &compilerId);

  /// Adds the ReflectionRecord, once the image has all its other symbols.
  void addTo(DataImage &image, std::span<const ir::Symbol> dataSymbols);

private:
  std::span<Method *const> methods;
  uint32_t vectorSize;
  bool isOpen;
  std::future<std::vector<CarriedAssembly>> assemblies;
};

} // namespace monocc

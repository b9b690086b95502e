#include "image/embedded_assemblies.h"

#include "image/table_columns.h"

#include <zstd.h>

namespace monocc {

using reflection::EmbeddedAssembly;

namespace {

std::string expanded(const EmbeddedAssembly &assembly) {
  std::string bytes(assembly.expandedSize, '\0'), name = fmt::format("{}.dll", assembly.name);
  if (ZSTD_decompress(bytes.data(), bytes.size(), assembly.bytes, assembly.size) != bytes.size())
    throw Error("{}: the executable's copy of it is damaged", name);
  storeTablesByRows(bytes, name);
  return bytes;
}

} // namespace

std::vector<TypeSystem::Image> embeddedImages(const reflection::ReflectionRecord &record) {
  std::vector<TypeSystem::Image> images;
  for (const EmbeddedAssembly *assembly = record.assemblies; assembly->name; ++assembly) {
    images.push_back({assembly->name,
                      {assembly->bytes, assembly->size},
                      assembly->inFramework != 0,
                      {assembly->pdb, assembly->pdbSize},
                      assembly->isUsed != 0});
    if (assembly->expandedSize != 0)
      images.back().expand = [assembly] { return expanded(*assembly); };
  }
  return images;
}

} // namespace monocc

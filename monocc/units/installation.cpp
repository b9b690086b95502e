#include "monocc/units/installation.h"

#include "frontend/support/files.h"
#include "monocc/units/object_cache.h"

#include <llvm/Config/llvm-config.h>

namespace monocc {

Installation Installation::around(const std::filesystem::path &binary) {
  Installation installation{std::filesystem::canonical(binary).parent_path().parent_path() / "lib" / "monocc",
                            LLVM_VERSION_STRING};
  for (const std::filesystem::path &part : {installation.supportFolder / "compiler.id", installation.runtimeLibrary()})
    installation.id += ObjectCache::digest(asText(MappedFile(part).bytes()));
  return installation;
}

} // namespace monocc

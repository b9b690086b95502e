#include "aot/link/runtime_files.h"

#include "frontend/support/error.h"
#include "frontend/support/files.h"

namespace monocc {
namespace fs = std::filesystem;

RuntimeFiles::RuntimeFiles(const fs::path &supportFolder, const Processor &processor)
    : processor(processor), folder(supportFolder / fmt::format("linux-{}", processor.dotnetName)) {}

fs::path RuntimeFiles::object(const char *name) const {
  fs::path file = folder / name;
  if (&processor == &hostProcessor)
    return file;

  // Another processor's are built only on request, so they can fall behind.
  fs::path identity = fs::path(file).concat(".id");
  bool isThere = fs::exists(file) && fs::exists(identity);
  if (!isThere || readFile(identity) != readFile(folder.parent_path() / "compiler.id"))
    throw Error("{}: this part of the runtime {}", file.string(), isThere ? "is out of date" : "was not built")
        .note(fmt::format("in monocc's source folder, run: scripts/build {}", processor.dotnetName));
  return file;
}

} // namespace monocc

#include "jit/link/tool_support.h"

#include <llvm/ExecutionEngine/Orc/TargetProcess/JITLoaderGDB.h>
#include <llvm/Object/ELF.h>

#include <unistd.h>

// gdb's JIT interface, which LLVM defines.
extern "C" jit_descriptor __jit_debug_descriptor; // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __jit_debug_register_code();      // NOLINT(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc {
namespace {

bool isTraced() {
  std::ifstream status("/proc/self/status");
  for (std::string line; std::getline(status, line);)
    if (line.starts_with("TracerPid:"))
      return !line.ends_with("\t0");
  return false;
}

/// perf sets PERF_BUILDID_DIR for the command that it runs; the other is .NET's own switch.
bool isProfiled() {
  const char *requested = std::getenv("DOTNET_PerfMapEnabled");
  return std::getenv("PERF_BUILDID_DIR") || (requested && std::string_view(requested) != "0");
}

/// gdb takes a relocatable object whose section headers hold the addresses.
void placeSections(std::string &object, const ObjectLinker &linker) {
  auto file = llvm::cantFail(llvm::object::ELF64LEFile::create(object));
  for (const auto &section : llvm::cantFail(file.sections()))
    const_cast<llvm::object::ELF64LE::Shdr &>(section).sh_addr =
        linker.sectionAddress(llvm::cantFail(file.getSectionName(section)).str());
}

} // namespace

ToolSupport::ToolSupport() : hasDebugger(isTraced()) {
  if (isProfiled())
    perfMap.open(fmt::format("/tmp/perf-{}.map", getpid()));
}

void ToolSupport::announce(std::string_view name, const LinkedCode &code, std::string object,
                           const ObjectLinker &linker) {
  if (perfMap.is_open())
    perfMap << fmt::format("{:x} {:x} {}\n", reinterpret_cast<uintptr_t>(code.start), code.size, name) << std::flush;
  if (!hasDebugger)
    return;
  std::string &kept = debugObjects.emplace_back(std::move(object));
  placeSections(kept, linker);
  jit_descriptor &list = __jit_debug_descriptor;
  auto *entry = new jit_code_entry{list.first_entry, nullptr, kept.data(), kept.size()};
  if (list.first_entry)
    list.first_entry->prev_entry = entry;
  list.first_entry = list.relevant_entry = entry;
  list.action_flag = JIT_REGISTER_FN;
  __jit_debug_register_code();
}

} // namespace monocc

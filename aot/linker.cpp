#include "aot/linker.h"

#include "aot/subprocess.h"
#include "frontend/support/error.h"
#include "frontend/support/files.h"

#include <llvm/ObjCopy/ConfigManager.h>
#include <llvm/ObjCopy/ObjCopy.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Support/Program.h>

namespace monocc {
namespace fs = std::filesystem;

fs::path findLinker() {
  if (llvm::sys::fs::can_execute(MONOCC_BUILD_LLD))
    return MONOCC_BUILD_LLD;
  for (const char *name : {"ld.lld-22", "ld.lld"})
    if (llvm::ErrorOr<std::string> path = llvm::sys::findProgramByName(name))
      return *path;
  throw Error("the linker ld.lld was not found").note("install lld-22");
}

fs::path findCLibraryFolder() {
  for (const char *folder : {"/usr/lib/x86_64-linux-gnu", "/usr/lib64", "/usr/lib"})
    if (fs::exists(fs::path(folder) / "crt1.o"))
      return folder;
  throw Error("the C library's start file crt1.o was not found").note("install libc6-dev or glibc-devel");
}

namespace {

/// Thousands of small objects reach the linker as one archive.
std::string archiveOf(const std::vector<std::string> &objects) {
  std::vector<llvm::NewArchiveMember> members;
  members.reserve(objects.size());
  for (const std::string &object : objects)
    members.emplace_back(llvm::MemoryBufferRef(object, "unit.o"));
  auto archive =
      llvm::cantFail(llvm::writeArchiveToBuffer(members, llvm::SymtabWritingMode::NoSymtab,
                                                llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false));
  return archive->getBuffer().str();
}

/// `before` and `after` are the arguments on either side of the objects.
std::string link(const LinkInput &input, const fs::path &folder, std::vector<std::string> before,
                 const std::vector<std::string> &after) {
  replaceFile(folder / "program.a", archiveOf(input.objects));
  before.insert(before.end(), {"-o", folder / "output", "--whole-archive", folder / "program.a", "--no-whole-archive"});
  before.insert(before.end(), input.libraries.begin(), input.libraries.end());
  before.insert(before.end(), after.begin(), after.end());
  if (ToolResult result = runTool(findLinker(), before); !result.succeeded)
    throw Error("linking failed:\n{}", result.output);
  return readFile(folder / "output");
}

std::string withoutSymbols(const std::string &executable, const std::vector<std::string> &names) {
  namespace objcopy = llvm::objcopy;
  objcopy::ConfigManager config;
  for (const std::string &name : names)
    llvm::cantFail(config.Common.SymbolsToRemove.addMatcher(
        objcopy::NameOrPattern::create(name, objcopy::MatchStyle::Literal, [](llvm::Error error) { return error; })));
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::cantFail(
      objcopy::executeObjcopyOnBinary(config, *llvm::cantFail(llvm::object::createBinary({executable, ""})), stream));
  return result;
}

} // namespace

std::string linkExecutable(const LinkInput &input, const fs::path &support) {
  TemporaryFolder folder;
  fs::path libc = findCLibraryFolder();
  std::string executable = link(input, folder.path(),
                                {"--dynamic-linker=/lib64/ld-linux-x86-64.so.2", "--eh-frame-hdr", "--gc-sections",
                                 "-z", "nostart-stop-gc", "--hash-style=gnu", "--build-id", libc / "crt1.o",
                                 libc / "crti.o", support / "crtbegin.o", support / "runtime.o"},
                                {"-L", libc, "--as-needed", "-lm", "-lc", support / "crtend.o", libc / "crtn.o"});
  return withoutSymbols(executable, input.dataNames);
}

std::string linkRelocatable(const LinkInput &input) { return link(input, TemporaryFolder().path(), {"-r"}, {}); }

} // namespace monocc

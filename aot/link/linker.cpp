#include "aot/link/linker.h"

#include "aot/link/subprocess.h"
#include "frontend/support/error.h"
#include "frontend/support/files.h"
#include "monocc/units/method_compiler.h"

#include <llvm/ObjCopy/ConfigManager.h>
#include <llvm/ObjCopy/ObjCopy.h>
#include <llvm/Object/ArchiveWriter.h>
#include <llvm/Object/ELFObjectFile.h>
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

namespace {

namespace objcopy = llvm::objcopy;

llvm::NewArchiveMember memberFor(const std::string &object) { return {llvm::MemoryBufferRef(object, "unit.o")}; }

/// `before` and `after` are the arguments on either side of the objects, which it frees.
std::string link(LinkInput &input, std::vector<std::string> before, const std::vector<std::string> &after) {
  input.writeObjects();
  fs::path output = input.folder->path() / "output";
  before.insert(before.end(), {"-o", output, "--whole-archive"});
  before.insert(before.end(), input.files.begin(), input.files.end());
  before.emplace_back("--no-whole-archive");
  before.insert(before.end(), input.libraries.begin(), input.libraries.end());
  before.insert(before.end(), after.begin(), after.end());
  if (ToolResult result = runTool(findLinker(), before); !result.succeeded)
    throw Error("linking failed:\n{}", result.output);
  return readFile(output);
}

std::string withGlobalsOnly(const std::string &object, const std::vector<std::string> &names) {
  objcopy::ConfigManager edits;
  for (const std::string &name : names)
    llvm::cantFail(edits.Common.SymbolsToKeepGlobal.addMatcher(
        objcopy::NameOrPattern::create(name, objcopy::MatchStyle::Literal, [](llvm::Error error) { return error; })));
  std::string result;
  llvm::raw_string_ostream stream(result);
  llvm::cantFail(
      objcopy::executeObjcopyOnBinary(edits, *llvm::cantFail(llvm::object::createBinary({object, ""})), stream));
  return result;
}

/// An export named `read` or `sin` would take the calls that the library's own code makes to the C library.
void checkExportNames(const LinkInput &input, const fs::path &runtime) {
  auto check = [&](llvm::StringRef name) {
    if (llvm::is_contained(input.exports, name))
      throw Error("the library cannot export '{}': its own code uses a function of that name", name.str())
          .note("choose another EntryPoint");
  };
  for (const std::string &object : input.objects)
    std::ranges::for_each(undefinedSymbols(object), check);

  MappedFile bytes(runtime);
  auto file = llvm::cantFail(llvm::object::ObjectFile::createELFObjectFile({asText(bytes.bytes()), ""}));
  for (const llvm::object::SymbolRef &symbol : file->symbols())
    if (llvm::cantFail(symbol.getFlags()) & llvm::object::SymbolRef::SF_Global)
      check(llvm::cantFail(symbol.getName()));
}

/// The runtime finds its tables by their sections' bounds, which lld's --gc-sections does not count as a use.
void retainTables(std::string &object) {
  auto file = llvm::cantFail(llvm::object::ELF64LEFile::create(object));
  for (const llvm::object::ELF64LE::Shdr &section : llvm::cantFail(file.sections()))
    if (llvm::cantFail(file.getSectionName(section)).starts_with("monocc_"))
      const_cast<llvm::object::ELF64LE::Shdr &>(section).sh_flags |= llvm::ELF::SHF_GNU_RETAIN;
}

/// The options of every link with the C library, and then its files. runtime/glibc/ says what those are.
std::vector<std::string> withCLibrary(const RuntimeFiles &runtime, std::vector<std::string> options) {
  options.insert(options.end(), {"--eh-frame-hdr", "--gc-sections", "-z", "nostart-stop-gc", "--hash-style=gnu",
                                 "--build-id", "-z", "nocopyreloc", runtime.folder / "libcompat.a"});
  if (&runtime.processor == &arm64)
    options.emplace_back("--fix-cortex-a53-843419");

  options.emplace_back("--as-needed");
  for (const char *name : {"libm.so", "libmvec.so", "libpthread.so", "libdl.so", "librt.so", "libc.so",
                           "libc_nonshared.a", "libloader.so"})
    options.push_back(runtime.folder / name);
  return options;
}

std::string linkProgram(LinkInput &input, const RuntimeFiles &runtime, const char *object,
                        std::vector<std::string> options) {
  options = withCLibrary(runtime, std::move(options));
  options.push_back(runtime.folder / "crtend.o");
  std::string program = link(input,
                             {"--dynamic-linker", runtime.processor.dynamicLinker, "--wrap=__libc_start_main",
                              runtime.folder / "crt1.o", runtime.folder / "crtbegin.o", runtime.object(object)},
                             options);
  trimSymbolTable(program, input.listedNames);
  return program;
}

} // namespace

void LinkInput::writeObjects() {
  const fs::path &path = files.emplace_back(folder->path() / fmt::format("program{}.a", files.size()));
  std::vector<llvm::NewArchiveMember> members;
  std::ranges::transform(objects, std::back_inserter(members), memberFor);
  if (llvm::Error error = llvm::writeArchive(path.string(), members, llvm::SymtabWritingMode::NoSymtab,
                                             llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false))
    throw Error("{}: cannot write it: {}", path.string(), llvm::toString(std::move(error)));
  objects.clear();
}

std::string linkExecutable(LinkInput input, const RuntimeFiles &runtime) {
  return linkProgram(input, runtime, "runtime.o", {});
}

std::string linkOpenExecutable(LinkInput input, const RuntimeFiles &runtime) {
  // Code that is compiled later finds the runtime's functions by name, and libm's.
  return linkProgram(input, runtime, "open.o", {"--export-dynamic-symbol=monocc_*", runtime.folder / "libm.so"});
}

std::string linkSharedLibrary(LinkInput input, const RuntimeFiles &runtime) {
  checkExportNames(input, runtime.object("library.o"));
  fs::path versions = input.folder->path() / "exports.map";
  replaceFile(versions, fmt::format("{{ global: \"{}\"; local: *; }};\n", fmt::join(input.exports, "\"; \"")));

  // The runtime's threads and signal handlers outlive any dlclose.
  std::string library = link(input,
                             {"-shared", "--no-undefined", "--version-script", versions, "-z", "nodelete", "-z",
                              "start-stop-visibility=hidden", runtime.object("library.o")},
                             withCLibrary(runtime, {}));
  trimSymbolTable(library, input.listedNames);
  return library;
}

std::string linkStaticLibrary(LinkInput input, const RuntimeFiles &runtime) {
  checkExportNames(input, runtime.object("library.o"));
  // Without section groups, no copy of an inline function is dropped in favour of the program's, which is out of sight.
  std::string object =
      link(input, {"-r", "--force-group-allocation", runtime.object("library.o")}, {runtime.folder / "libcompat.a"});

  object = withGlobalsOnly(object, input.exports);
  retainTables(object);
  return archiveWithIndex(object);
}

std::string linkBareSharedObject(const std::string &object) {
  LinkInput input{.objects = {object}};
  return link(input, {"-shared", "--eh-frame-hdr"}, {});
}

std::string archiveWithIndex(const std::string &object) {
  auto archive =
      llvm::cantFail(llvm::writeArchiveToBuffer(memberFor(object), llvm::SymtabWritingMode::NormalSymtab,
                                                llvm::object::Archive::K_GNU, /*Deterministic=*/true, /*Thin=*/false));
  return archive->getBuffer().str();
}

std::string linkRelocatable(LinkInput input) { return link(input, {"-r"}, {}); }

} // namespace monocc

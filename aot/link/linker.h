#pragma once

#include "aot/link/runtime_files.h"
#include "aot/link/symbol_table.h"
#include "frontend/support/files.h"

#include <filesystem>
#include <string>
#include <vector>

namespace monocc {

struct LinkInput {
  /// Moves the objects so far into an archive in `folder`. A large program's take over a hundred megabytes.
  void writeObjects();

  std::vector<std::string> objects;
  std::unique_ptr<TemporaryFolder> folder = std::make_unique<TemporaryFolder>();
  /// Objects and archives, all of which is linked, before `objects`.
  std::vector<std::filesystem::path> files;
  ListedNames listedNames;
  /// Archives that give what the objects and the runtime turn out to need.
  std::vector<std::filesystem::path> libraries;
  /// All that a library lets its users see.
  std::vector<std::string> exports;
};

/// It fails, with the remedy, if it is not installed.
std::filesystem::path findLinker();

/// Links the objects with the runtime, and gives the executable's bytes.
std::string linkExecutable(LinkInput input, const RuntimeFiles &runtime);
/// The same, with the JIT too.
std::string linkOpenExecutable(LinkInput input, const RuntimeFiles &runtime);

/// The same for the two kinds of library. Each has a runtime of its own, and needs only the C library.
std::string linkSharedLibrary(LinkInput input, const RuntimeFiles &runtime);
std::string linkStaticLibrary(LinkInput input, const RuntimeFiles &runtime);

/// Libraries of one object and nothing else, for any architecture.
std::string linkBareSharedObject(const std::string &object);
std::string archiveWithIndex(const std::string &object);

/// Merges the objects into one relocatable object.
std::string linkRelocatable(LinkInput input);

} // namespace monocc

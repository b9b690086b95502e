#pragma once

#include <cstdint>

namespace monocc {

/// What the compiler knows of a processor that the runtime runs on. What takes code and not data is in the `arch/`
/// folders.
struct Processor {
  const char *triple;
  const char *dotnetName; ///< As runtime identifiers end.
  const char *dynamicLinker, *cLibraryFolder;
  /// For arguments, in C's convention and in ours.
  uint32_t integerRegisters, realRegisters;
  /// LLVM's address space for offsets from the thread pointer.
  unsigned threadAddressSpace;
};

constexpr Processor amd64{.triple = "x86_64-unknown-linux-gnu",
                          .dotnetName = "x64",
                          .dynamicLinker = "/lib64/ld-linux-x86-64.so.2",
                          .cLibraryFolder = "/usr/lib/x86_64-linux-gnu",
                          .integerRegisters = 6,
                          .realRegisters = 8,
                          .threadAddressSpace = 257};

#ifdef __x86_64__
constexpr Processor hostProcessor = amd64;
#endif

/// The monocc convention passes a value in at most so many registers, and a larger one in memory.
constexpr uint32_t maxPieces = 4;

} // namespace monocc

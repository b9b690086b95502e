#pragma once

#include <cstdint>

namespace monocc {

/// What the compiler knows of a processor that the runtime runs on. What takes code and not data is in the `arch/`
/// folders.
struct Processor {
  const char *triple;
  const char *dotnetName; ///< As runtime identifiers end.
  const char *dynamicLinker;
  /// For arguments, in C's convention and in ours.
  uint32_t integerRegisters, realRegisters;
  /// The most that a vector within a struct is aligned to.
  uint32_t largestAlignment;
  /// The largest that a kernel may have been built with.
  uint32_t pageSize;
};

inline constexpr Processor amd64{.triple = "x86_64-unknown-linux-gnu",
                                 .dotnetName = "x64",
                                 .dynamicLinker = "/lib64/ld-linux-x86-64.so.2",
                                 .integerRegisters = 6,
                                 .realRegisters = 8,
                                 .largestAlignment = 64,
                                 .pageSize = 4 << 10};

inline constexpr Processor arm64{.triple = "aarch64-unknown-linux-gnu",
                                 .dotnetName = "arm64",
                                 .dynamicLinker = "/lib/ld-linux-aarch64.so.1",
                                 .integerRegisters = 8,
                                 .realRegisters = 8,
                                 .largestAlignment = 16,
                                 .pageSize = 64 << 10};

#ifdef __x86_64__
inline constexpr const Processor &hostProcessor = amd64;
#else
inline constexpr const Processor &hostProcessor = arm64;
#endif

/// The monocc convention passes a value in at most so many registers, and a larger one in memory.
constexpr uint32_t maxPieces = 4;

} // namespace monocc

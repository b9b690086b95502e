// What the fuzz targets share. In all of them an Error is the right answer to bad input, and anything else that is
// thrown, such as the IR verifier's complaint, is a finding.
#pragma once

#include "frontend/import/body_provider.h"

#include <random>

namespace monocc::fuzz {

/// A file that scripts/fuzz has put beside the target.
std::filesystem::path companion(std::string_view name);

/// The installed class library, with the assemblies that inputs have added to it.
struct World {
  /// Loading one for each input would take most of the time, and keeping one for ever all the memory.
  static World &current();

  TypeSystem types{Application(companion("Monocc.dll")), companion("Monocc.Runtime.dll")};
  BodyProvider provider{types, {}};
  std::deque<std::vector<uint8_t>> files;
  std::deque<Assembly> inputs;
};

/// Mutates the bytes without moving any: a file is full of offsets, so an insertion rarely gets past its header.
void mutateInPlace(std::span<uint8_t> bytes, std::minstd_rand &random);

/// Usually the same, and now and then any of libFuzzer's mutations. Gives the new size.
size_t mutateFile(uint8_t *data, size_t size, size_t maxSize, std::minstd_rand &random);

} // namespace monocc::fuzz

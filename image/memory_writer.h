#pragma once

#include "image/data_image.h"

#include <functional>

namespace monocc {

/// Writes a growing image to this process's memory. aot/data/data_object.h has the other writer, to an object file.
class MemoryWriter {
public:
  /// Where things are in memory.
  struct AddressMap {
    /// Each segment must be contiguous, and start as zeros.
    std::function<char *(Location)> ofLocation;
    /// It may define the symbol, and so add to the image.
    std::function<void *(const ir::Symbol &)> ofSymbol;
    /// Needed only if the image points to a function of the runtime.
    std::function<void *(std::string_view name)> ofFunction;
  };

  MemoryWriter(DataImage &image, AddressMap addresses) : image(image), addresses(std::move(addresses)) {}

  /// Resolves the pointers that were added since the last call, and copies the new data to memory. Older data is left
  /// alone, since the program may have changed it.
  void publish();

private:
  const void *addressOf(const Referent &target) const;
  void store(const DataImage::Pointer &pointer);

  DataImage &image;
  AddressMap addresses;
  std::array<uint64_t, segmentCount> publishedSizes{};
};

} // namespace monocc

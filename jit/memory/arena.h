#pragma once

#include "contract/object_layout.h"
#include "image/data_image.h"
#include "jit/arch/entry_points.h"

#include <map>

namespace monocc {

/// The memory of all generated code and data. It is one reservation, so that any part reaches any other with a 32-bit
/// distance. Methods share pages, and some run while others are being written, so the code is mapped twice: once to
/// run, and once, at a random address, to write.
class Arena {
public:
  enum class Placement : uint8_t {
    /// At the same address in every process where it can be, so that its contents can be saved.
    Usual,
    /// Just below that, for making the framework's image.
    Framework,
    /// Smaller, and within the same distance of the executable's code and data.
    NearExecutable,
  };

  explicit Arena(Placement placement);
  Arena(const Arena &) = delete;

  bool isAtUsualAddress() const;

  CodePlace allocateCode(size_t size, size_t alignment);
  std::string_view code() const { return {base, codeSize}; }
  /// For code that is not saved, and may be freed.
  CodePlace allocateTransientCode(size_t size);
  void freeTransientCode(const char *start, size_t size);
  CodePlace placeOf(const char *code) const { return {const_cast<char *>(code), writable + (code - base)}; }

  bool holdsCode(uintptr_t address) const { return address - reinterpret_cast<uintptr_t>(base) < codeCapacity(); }
  bool holds(const void *address) const;

  /// Fails if the segment is full.
  char *addressOf(Location location) const;
  Location locationOf(const void *address) const;
  /// Room for a list that is rebuilt in each process.
  std::span<void *> scratch() const;

  static constexpr size_t transientAlignment = 64;

private:
  size_t codeCapacity() const { return 2 * segmentCapacity; }
  size_t size() const { return codeCapacity() + (segmentCount + 1) * segmentCapacity; }
  CodePlace takeCodeSpace(size_t start) const;

  size_t segmentCapacity;
  char *base = nullptr, *writable = nullptr;
  bool isEmulated = false;
  /// Transient code grows down from the end.
  size_t codeSize = 0, transientSize = 0;
  std::map<size_t, std::vector<const char *>> freeBlocks; ///< By size.
};

} // namespace monocc

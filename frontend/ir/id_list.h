#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace monocc::ir {

/// The numbers of an instruction's operands, or of its targets. It takes 12 bytes, and holds two without allocating.
/// A library's small vector takes 24 or more, and instructions are most of the compiler's memory.
class IdList {
public:
  IdList() = default;
  IdList(std::initializer_list<uint32_t> ids) : IdList(std::span(ids.begin(), ids.end())) {}
  IdList(const std::vector<uint32_t> &ids) : IdList(std::span(ids)) {}
  IdList(const IdList &other) : IdList(std::span(other.begin(), other.end())) {}
  IdList(IdList &&other) noexcept : count(std::exchange(other.count, 0)), storage(other.storage) {}
  ~IdList() {
    if (!isInline())
      delete[] begin();
  }

  IdList &operator=(IdList other) noexcept {
    std::swap(count, other.count);
    std::swap(storage, other.storage);
    return *this;
  }

  size_t size() const { return count; }
  bool empty() const { return count == 0; }
  uint32_t *begin() { return isInline() ? storage.data() : std::bit_cast<uint32_t *>(storage); }
  uint32_t *end() { return begin() + count; }
  const uint32_t *begin() const { return isInline() ? storage.data() : std::bit_cast<uint32_t *>(storage); }
  const uint32_t *end() const { return begin() + count; }
  uint32_t operator[](size_t index) const { return begin()[index]; }
  uint32_t back() const { return end()[-1]; }

private:
  /// The numbers, or else their address.
  using Storage = std::array<uint32_t, 2>;

  explicit IdList(std::span<const uint32_t> ids) : count(ids.size()) {
    if (!isInline())
      storage = std::bit_cast<Storage>(new uint32_t[count]);
    std::ranges::copy(ids, begin());
  }

  bool isInline() const { return count <= storage.size(); }

  uint32_t count = 0;
  Storage storage{};
};

} // namespace monocc::ir

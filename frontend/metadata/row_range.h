#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

namespace monocc {

/// Some rows of one table. In a file they are consecutive; Reflection.Emit adds them in any order.
class RowRange {
public:
  struct Iterator {
    const uint32_t *list;
    uint32_t position;

    uint32_t operator*() const { return list ? list[position] : position; }
    void operator++() { ++position; }
    bool operator==(const Iterator &) const = default;
  };

  RowRange(uint32_t first, uint32_t limit) : first(first), limit(std::max(first, limit)) {}
  explicit RowRange(std::span<const uint32_t> rows) : rows(rows.data()), first(0), limit(rows.size()) {}

  Iterator begin() const { return {rows, first}; }
  Iterator end() const { return {rows, limit}; }
  uint32_t size() const { return limit - first; }
  bool empty() const { return first == limit; }
  uint32_t operator[](uint32_t index) const { return *Iterator{rows, first + index}; }

private:
  const uint32_t *rows = nullptr;
  uint32_t first, limit;
};

} // namespace monocc

#pragma once

#include "frontend/metadata/row_range.h"
#include "frontend/metadata/schema.h"
#include "frontend/support/files.h"

#include <array>
#include <map>
#include <memory_resource>
#include <mutex>
#include <vector>

namespace monocc {

/// The metadata of a module that Reflection.Emit is still adding to. Unlike a file's, its tables are in no order, so it
/// keeps an index. Any thread may use it, and the bytes and the ranges that it gives stay as they are.
class EmittedTables {
public:
  uint32_t rowCount(Table table) const;
  /// Its cells start as zero, which also stands for an empty name or blob.
  uint32_t addRow(Table table);
  /// The row must exist.
  uint32_t number(Column column, uint32_t row) const;
  void setNumber(Column column, uint32_t row, uint32_t value);

  /// Keeps a name, a blob, a method's body or a field's data, with a zero after it. Gives what a cell holds for it.
  uint32_t addBytes(Bytes bytes);
  /// Empty if `addBytes` did not give the number.
  Bytes bytes(uint32_t number) const;

  /// Makes the row one of those that `rowsUnder` gives for the column and the key.
  void index(Column column, uint32_t key, uint32_t row);
  RowRange rowsUnder(Column column, uint32_t key) const;

private:
  using Row = std::array<uint32_t, maxColumns>;

  static uint64_t keyOf(Column column, uint32_t key);

  mutable std::mutex mutex;
  /// It frees nothing, so a vector that grows leaves its old contents in place for those who are reading them.
  std::pmr::monotonic_buffer_resource memory;
  std::map<Table, std::vector<Row>> tables;
  std::vector<Bytes> pieces{Bytes(reinterpret_cast<const uint8_t *>(""), 0)};
  std::pmr::map<uint64_t, std::pmr::vector<uint32_t>> indexed{&memory};
};

} // namespace monocc

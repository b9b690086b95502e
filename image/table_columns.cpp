#include "image/table_columns.h"

#include "frontend/metadata/metadata.h"

namespace monocc {
namespace {

/// Finding the tables reads none of their rows, so it works in either form.
template <class Rewrite> void rewriteTables(std::string &assembly, const std::string &name, Rewrite rewrite) {
  Metadata metadata(asBytes(assembly), name);
  for (size_t index = 0; index < static_cast<size_t>(Table::Count); ++index) {
    auto table = static_cast<Table>(index);
    Bytes bytes = metadata.bytesOf(table);
    std::vector<uint8_t> before(bytes.begin(), bytes.end());
    if (size_t rowCount = metadata.rowCount(table))
      rewrite(before.data(), const_cast<uint8_t *>(bytes.data()), rowCount, bytes.size() / rowCount);
  }
}

} // namespace

void storeTablesByColumns(std::string &assembly, const std::string &name) {
  rewriteTables(assembly, name, [](const uint8_t *rows, uint8_t *columns, size_t rowCount, size_t rowSize) {
    for (size_t column = 0; column < rowSize; ++column)
      for (size_t row = 0, at = column; row < rowCount; ++row, at += rowSize)
        *columns++ = rows[at] - (row == 0 ? 0 : rows[at - rowSize]);
  });
}

void storeTablesByRows(std::string &assembly, const std::string &name) {
  rewriteTables(assembly, name, [](const uint8_t *columns, uint8_t *rows, size_t rowCount, size_t rowSize) {
    for (size_t column = 0; column < rowSize; ++column) {
      uint8_t value = 0;
      for (size_t row = 0; row < rowCount; ++row)
        rows[row * rowSize + column] = value += *columns++;
    }
  });
}

} // namespace monocc

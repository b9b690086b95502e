#include "frontend/metadata/emitted_tables.h"

namespace monocc {
namespace {

/// A piece's number also serves as the address of a method's body, from which its clauses are aligned.
constexpr uint32_t pieceSpacing = 4;

} // namespace

uint32_t EmittedTables::rowCount(Table table) const {
  std::scoped_lock held(mutex);
  auto found = tables.find(table);
  return found == tables.end() ? 0 : found->second.size();
}

uint32_t EmittedTables::addRow(Table table) {
  std::scoped_lock held(mutex);
  tables[table].emplace_back();
  return tables[table].size();
}

uint32_t EmittedTables::number(Column column, uint32_t row) const {
  std::scoped_lock held(mutex);
  return tables.at(column.table)[row - 1][column.index];
}

void EmittedTables::setNumber(Column column, uint32_t row, uint32_t value) {
  std::scoped_lock held(mutex);
  tables.at(column.table)[row - 1][column.index] = value;
}

uint32_t EmittedTables::addBytes(Bytes bytes) {
  std::scoped_lock held(mutex);
  auto *copy = static_cast<uint8_t *>(memory.allocate(bytes.size() + 1, alignof(uint64_t)));
  *std::ranges::copy(bytes, copy).out = 0;
  pieces.emplace_back(copy, bytes.size());
  return (pieces.size() - 1) * pieceSpacing;
}

Bytes EmittedTables::bytes(uint32_t number) const {
  std::scoped_lock held(mutex);
  return pieces[number / pieceSpacing < pieces.size() ? number / pieceSpacing : 0];
}

uint64_t EmittedTables::keyOf(Column column, uint32_t key) {
  return static_cast<uint64_t>(column.table) << 40 | uint64_t{column.index} << 32 | key;
}

void EmittedTables::index(Column column, uint32_t key, uint32_t row) {
  std::scoped_lock held(mutex);
  indexed[keyOf(column, key)].push_back(row);
}

RowRange EmittedTables::rowsUnder(Column column, uint32_t key) const {
  std::scoped_lock held(mutex);
  auto found = indexed.find(keyOf(column, key));
  return found == indexed.end() ? RowRange(0, 0) : RowRange(found->second);
}

} // namespace monocc

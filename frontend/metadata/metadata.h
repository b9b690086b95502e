#pragma once

#include "frontend/metadata/pe_image.h"
#include "frontend/metadata/row_range.h"
#include "frontend/metadata/schema.h"

#include <array>
#include <functional>
#include <map>
#include <memory>
#include <optional>

namespace monocc {

class EmittedTables;

struct QualifiedName {
  std::string_view space, name;
  bool operator==(const QualifiedName &) const = default;
};

/// The streams of a module's or a portable PDB's metadata, by name.
std::map<std::string_view, Bytes> readStreams(Bytes metadata, std::string_view path);

/// The tables and heaps of one module (ECMA-335 II.24), read in place. Every access is checked.
class Metadata {
public:
  Metadata(Bytes bytes, std::string path);
  /// One that starts empty, for Reflection.Emit to fill in.
  explicit Metadata(std::string path);
  Metadata(const Metadata &) = delete;
  ~Metadata();

  const PeImage &image() const { return pe; }
  const std::string &path() const { return pe.path(); }
  [[noreturn]] void fail(std::string_view cause) const { throw Error("{}: corrupt metadata: {}", path(), cause); }

  uint32_t rowCount(Table table) const;
  void checkRow(Table table, uint32_t row) const;
  RowRange rows(Table table) const { return {1, rowCount(table) + 1}; }

  uint32_t number(Column column, uint32_t row) const;
  Token token(Column column, uint32_t row) const;
  std::string_view string(Column column, uint32_t row) const;
  ByteReader blob(Column column, uint32_t row) const;
  Bytes guid(Column column, uint32_t row) const;
  std::u16string userString(Token token) const;
  /// A reader from the start of a method's body, or of a field's data.
  ByteReader dataAt(uint32_t rva, const char *part) const;
  /// Major, minor, build and revision, from the four columns that start at the given one.
  std::array<uint32_t, 4> version(Column major, uint32_t row) const;

  /// The run of rows that a list column, such as a type's methods, starts.
  RowRange list(Column column, uint32_t row) const;
  /// The row whose list column covers the member.
  uint32_t listOwner(Column column, uint32_t member) const;
  /// The rows that refer to the owner, in a table that is sorted by the column.
  RowRange rowsOwnedBy(Column column, Token owner) const;
  /// The first of those, or 0.
  uint32_t rowOwnedBy(Column column, Token owner) const;

  /// The name in a TypeDef or TypeRef row; empty for any other token.
  QualifiedName typeName(Token type) const;
  /// The arguments, after their prologue, of the owner's custom attribute of the given type.
  std::optional<ByteReader> attribute(Token owner, QualifiedName type) const;
  /// The type of the attribute in a CustomAttribute row.
  QualifiedName attributeType(uint32_t row) const;
  std::optional<Bytes> embeddedResource(std::string_view name) const;
  /// Visits every cell. For one that points into a heap, the bytes are those that it points to.
  void forEachValue(const std::function<void(Column, uint32_t row, Bytes)> &visit) const;
  Bytes userStringHeap() const { return userStrings; }
  /// The bytes of the image that hold a cell, for tools that edit a copy of it.
  Bytes cell(Column column, uint32_t row) const;
  /// The same for a whole table.
  Bytes bytesOf(Table table) const {
    const TableLayout &layout = layoutOf(table);
    return {layout.data, size_t{layout.rowSize} * layout.rowCount};
  }

  // These are only for emitted metadata. A cell that names a row takes a token, and one that names bytes takes those.
  uint32_t addRow(Table table);
  /// Adds a row to the list that the owner has in the column.
  uint32_t addMember(Column list, uint32_t owner);
  void set(Column column, uint32_t row, uint32_t numberOrToken);
  void set(Column column, uint32_t row, Bytes bytes);
  void addUserString(Token token, Bytes utf16);
  void clear();

private:
  struct TableLayout {
    const uint8_t *data = nullptr;
    uint32_t rowCount = 0, rowSize = 0;
    std::array<uint8_t, maxColumns> offsets{}, widths{};
  };

  const TableLayout &layoutOf(Table table) const { return tables[static_cast<size_t>(table)]; }
  void readTables(Bytes stream);
  uint32_t firstRowNotBelow(Column column, uint32_t value) const;

  PeImage pe;
  std::unique_ptr<EmittedTables> emitted;
  Bytes strings, blobs, guids, userStrings;
  std::array<TableLayout, static_cast<size_t>(Table::Count)> tables;
};

} // namespace monocc

#include "frontend/metadata/metadata.h"

#include "frontend/metadata/emitted_tables.h"

#include <algorithm>
#include <bit>
#include <vector>

namespace monocc {
namespace {

using enum Table;

constexpr uint32_t maxRows = 0xFFFFFF;

/// What a column holds. A reference to one table is a coded index with no tag bits.
struct ColumnType {
  enum Kind : uint8_t { U16, U32, String, Guid, Blob, Reference } kind;
  std::vector<Table> targets = {};

  unsigned tagBits() const { return std::bit_width(targets.size() - 1); }
};

const std::vector<ColumnType> &columnsOf(Table table) {
  static const auto schema = [] {
    const ColumnType u16{ColumnType::U16}, u32{ColumnType::U32}, string{ColumnType::String}, guid{ColumnType::Guid},
        blob{ColumnType::Blob};
    auto to = [](auto... targets) { return ColumnType{ColumnType::Reference, {targets...}}; };
    const Table unused = Count;
    const ColumnType anyType = to(TypeDef, TypeRef, TypeSpec), anyMethod = to(MethodDef, MemberRef),
                     implementation = to(File, AssemblyRef, ExportedType),
                     attributed =
                         to(MethodDef, Field, TypeRef, TypeDef, Param, InterfaceImpl, MemberRef, Module, DeclSecurity,
                            Property, Event, StandAloneSig, ModuleRef, TypeSpec, Assembly, AssemblyRef, File,
                            ExportedType, ManifestResource, GenericParam, GenericParamConstraint, MethodSpec);
    return std::vector<std::vector<ColumnType>>{
        /* Module */ {u16, string, guid, guid, guid},
        /* TypeRef */ {to(Module, ModuleRef, AssemblyRef, TypeRef), string, string},
        /* TypeDef */ {u32, string, string, anyType, to(Field), to(MethodDef)},
        /* FieldPtr */ {to(Field)},
        /* Field */ {u16, string, blob},
        /* MethodPtr */ {to(MethodDef)},
        /* MethodDef */ {u32, u16, u16, string, blob, to(Param)},
        /* ParamPtr */ {to(Param)},
        /* Param */ {u16, u16, string},
        /* InterfaceImpl */ {to(TypeDef), anyType},
        /* MemberRef */ {to(TypeDef, TypeRef, ModuleRef, MethodDef, TypeSpec), string, blob},
        /* Constant */ {u16, to(Field, Param, Property), blob},
        /* CustomAttribute */ {attributed, to(unused, unused, MethodDef, MemberRef, unused), blob},
        /* FieldMarshal */ {to(Field, Param), blob},
        /* DeclSecurity */ {u16, to(TypeDef, MethodDef, Assembly), blob},
        /* ClassLayout */ {u16, u32, to(TypeDef)},
        /* FieldLayout */ {u32, to(Field)},
        /* StandAloneSig */ {blob},
        /* EventMap */ {to(TypeDef), to(Event)},
        /* EventPtr */ {to(Event)},
        /* Event */ {u16, string, anyType},
        /* PropertyMap */ {to(TypeDef), to(Property)},
        /* PropertyPtr */ {to(Property)},
        /* Property */ {u16, string, blob},
        /* MethodSemantics */ {u16, to(MethodDef), to(Event, Property)},
        /* MethodImpl */ {to(TypeDef), anyMethod, anyMethod},
        /* ModuleRef */ {string},
        /* TypeSpec */ {blob},
        /* ImplMap */ {u16, to(Field, MethodDef), string, to(ModuleRef)},
        /* FieldRva */ {u32, to(Field)},
        /* EncLog */ {u32, u32},
        /* EncMap */ {u32},
        /* Assembly */ {u32, u16, u16, u16, u16, u32, blob, string, string},
        /* AssemblyProcessor */ {u32},
        /* AssemblyOs */ {u32, u32, u32},
        /* AssemblyRef */ {u16, u16, u16, u16, u32, blob, string, string, blob},
        /* AssemblyRefProcessor */ {u32, to(AssemblyRef)},
        /* AssemblyRefOs */ {u32, u32, u32, to(AssemblyRef)},
        /* File */ {u32, string, blob},
        /* ExportedType */ {u32, u32, string, string, implementation},
        /* ManifestResource */ {u32, u32, string, implementation},
        /* NestedClass */ {to(TypeDef), to(TypeDef)},
        /* GenericParam */ {u16, u16, to(TypeDef, MethodDef), string},
        /* MethodSpec */ {anyMethod, blob},
        /* GenericParamConstraint */ {to(GenericParam), anyType},
    };
  }();
  return schema[static_cast<size_t>(table)];
}

const ColumnType &typeOf(Column column) { return columnsOf(column.table)[column.index]; }

/// What a cell holds for the token.
uint32_t codedIndex(Column column, Token token) {
  const ColumnType &type = typeOf(column);
  auto tag = static_cast<uint32_t>(std::ranges::find(type.targets, token.table()) - type.targets.begin());
  return token.row() << type.tagBits() | tag;
}

// Emitted metadata indexes these too, under columns that do not exist.
constexpr Column userStringIndex{UserString, 0};
Column ownersIn(Column list) { return {list.table, static_cast<uint8_t>(list.index + maxColumns)}; }

} // namespace

std::map<std::string_view, Bytes> readStreams(Bytes metadata, std::string_view path) {
  ByteReader root(metadata, path, "the metadata header");
  if (asText(root.take(4)) != "BSJB")
    root.fail("its signature is missing");
  root.take(8);                     // Version numbers and a reserved word.
  root.take(root.read<uint32_t>()); // The version string.
  root.take(2);                     // Flags.
  std::map<std::string_view, Bytes> streams;
  for (auto count = root.read<uint16_t>(); count > 0; --count) {
    ByteReader stream(metadata, path, "a metadata stream");
    stream.seek(root.read<uint32_t>());
    Bytes contents = stream.take(root.read<uint32_t>());
    streams[root.zeroTerminated()] = contents;
    root.align(4);
  }
  return streams;
}

Metadata::Metadata(Bytes bytes, std::string path) : pe(bytes, std::move(path)) {
  std::map<std::string_view, Bytes> streams = readStreams(pe.metadata(), pe.path());
  if (streams.contains("#-"))
    throw Error("{}: edit-and-continue metadata is not supported", pe.path());
  strings = streams["#Strings"];
  blobs = streams["#Blob"];
  guids = streams["#GUID"];
  userStrings = streams["#US"];
  if (strings.empty() || strings.back() != 0)
    fail("the string heap is not terminated");
  readTables(streams["#~"]);
}

Metadata::Metadata(std::string path) : pe(std::move(path)), emitted(std::make_unique<EmittedTables>()) {}
Metadata::~Metadata() = default;

void Metadata::readTables(Bytes stream) {
  ByteReader reader(stream, path(), "the table stream");
  reader.take(6); // A reserved word and the schema version.
  auto wideHeaps = reader.read<uint8_t>();
  reader.take(1);
  auto present = reader.read<uint64_t>();
  reader.take(8); // Which tables are sorted: all that must be.
  if (present >> tables.size())
    fail("it has an unknown table");
  for (size_t i = 0; i < tables.size(); ++i) {
    tables[i].rowCount = present >> i & 1 ? reader.read<uint32_t>() : 0;
    if (tables[i].rowCount >= maxRows)
      fail("a table has too many rows");
  }

  auto isWide = [&](const ColumnType &type) -> bool {
    switch (type.kind) {
    case ColumnType::U16: return false;
    case ColumnType::U32: return true;
    case ColumnType::String: return wideHeaps & 1;
    case ColumnType::Guid: return wideHeaps & 2;
    case ColumnType::Blob: return wideHeaps & 4;
    case ColumnType::Reference: break;
    }
    return std::ranges::any_of(
        type.targets, [&](Table target) { return target != Count && rowCount(target) >> (16 - type.tagBits()); });
  };
  for (size_t i = 0; i < tables.size(); ++i) {
    TableLayout &table = tables[i];
    const auto &columns = columnsOf(static_cast<Table>(i));
    for (size_t column = 0; column < columns.size(); ++column) {
      table.offsets[column] = table.rowSize;
      table.widths[column] = isWide(columns[column]) ? 4 : 2;
      table.rowSize += table.widths[column];
    }
    table.data = reader.take(size_t{table.rowSize} * table.rowCount).data();
  }
}

uint32_t Metadata::rowCount(Table table) const { return emitted ? emitted->rowCount(table) : layoutOf(table).rowCount; }

void Metadata::checkRow(Table table, uint32_t row) const {
  if (row - 1 >= rowCount(table))
    fail(fmt::format("token {:#010x} names a row that does not exist", Token(table, row).value));
}

Bytes Metadata::cell(Column column, uint32_t row) const {
  checkRow(column.table, row);
  const TableLayout &table = layoutOf(column.table);
  return {table.data + size_t{row - 1} * table.rowSize + table.offsets[column.index], table.widths[column.index]};
}

uint32_t Metadata::number(Column column, uint32_t row) const {
  if (emitted) {
    checkRow(column.table, row);
    return emitted->number(column, row);
  }
  Bytes bytes = cell(column, row);
  uint32_t low = bytes[0] | bytes[1] << 8;
  return bytes.size() == 2 ? low : low | bytes[2] << 16 | uint32_t{bytes[3]} << 24;
}

Token Metadata::token(Column column, uint32_t row) const {
  const ColumnType &type = typeOf(column);
  uint32_t value = number(column, row), tag = value & ((1U << type.tagBits()) - 1);
  if (tag >= type.targets.size() || type.targets[tag] == Count)
    fail("a coded index has a bad tag");
  return {type.targets[tag], value >> type.tagBits()};
}

std::string_view Metadata::string(Column column, uint32_t row) const {
  uint32_t offset = number(column, row);
  if (emitted)
    return reinterpret_cast<const char *>(emitted->bytes(offset).data());
  if (offset >= strings.size())
    fail("a name lies outside the string heap");
  return reinterpret_cast<const char *>(strings.data() + offset);
}

ByteReader Metadata::blob(Column column, uint32_t row) const {
  if (emitted)
    return dataAt(number(column, row), "signature");
  ByteReader heap(blobs, path(), "the blob heap");
  heap.seek(number(column, row));
  return {heap.take(heap.compressed()), path(), "signature"};
}

Bytes Metadata::guid(Column column, uint32_t row) const {
  if (emitted)
    return dataAt(number(column, row), "a GUID").take(16);
  ByteReader heap(guids, path(), "the GUID heap");
  heap.seek(size_t{number(column, row) - 1} * 16);
  return heap.take(16);
}

std::u16string Metadata::userString(Token token) const {
  if (token.table() != UserString || (emitted && emitted->rowsUnder(userStringIndex, token.row()).empty()))
    fail(fmt::format("token {:#010x} is not a string", token.value));
  Bytes bytes;
  if (emitted) {
    bytes = emitted->bytes(emitted->rowsUnder(userStringIndex, token.row())[0]);
  } else {
    ByteReader heap(userStrings, path(), "the user string heap");
    heap.seek(token.row());
    bytes = heap.take(heap.compressed());
  }
  std::u16string text(bytes.size() / 2, 0);
  std::memcpy(text.data(), bytes.data(), text.size() * 2);
  return text;
}

ByteReader Metadata::dataAt(uint32_t rva, const char *part) const {
  return emitted ? ByteReader(emitted->bytes(rva), path(), part) : pe.at(rva, part);
}

std::array<uint32_t, 4> Metadata::version(Column major, uint32_t row) const {
  std::array<uint32_t, 4> parts{};
  for (uint32_t &part : parts) {
    part = number(major, row);
    ++major.index;
  }
  return parts;
}

RowRange Metadata::list(Column column, uint32_t row) const {
  if (emitted)
    return emitted->rowsUnder(column, row);
  uint32_t end = rowCount(typeOf(column).targets.front()) + 1;
  uint32_t first = number(column, row), limit = row < rowCount(column.table) ? number(column, row + 1) : end;
  if (first == 0 || first > limit || limit > end)
    fail("a member list is out of order");
  return {first, limit};
}

uint32_t Metadata::firstRowNotBelow(Column column, uint32_t value) const {
  uint32_t low = 1, high = rowCount(column.table) + 1;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (number(column, middle) < value)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

uint32_t Metadata::listOwner(Column column, uint32_t member) const {
  if (emitted) {
    checkRow(typeOf(column).targets.front(), member);
    return emitted->rowsUnder(ownersIn(column), member)[0];
  }
  uint32_t owner = firstRowNotBelow(column, member + 1) - 1;
  if (owner == 0 || member - list(column, owner)[0] >= list(column, owner).size())
    fail("a member belongs to no type");
  return owner;
}

RowRange Metadata::rowsOwnedBy(Column column, Token owner) const {
  uint32_t key = codedIndex(column, owner);
  if (emitted)
    return emitted->rowsUnder(column, key);
  uint32_t first = firstRowNotBelow(column, key), limit = first;
  while (limit <= rowCount(column.table) && number(column, limit) == key)
    ++limit;
  return {first, limit};
}

uint32_t Metadata::rowOwnedBy(Column column, Token owner) const {
  RowRange owned = rowsOwnedBy(column, owner);
  return owned.empty() ? 0 : owned[0];
}

QualifiedName Metadata::typeName(Token type) const {
  if (type && type.table() == TypeDef)
    return {string(col::typeNamespace, type.row()), string(col::typeName, type.row())};
  if (type && type.table() == TypeRef)
    return {string(col::typeRefNamespace, type.row()), string(col::typeRefName, type.row())};
  return {};
}

QualifiedName Metadata::attributeType(uint32_t row) const {
  Token constructor = token(col::attributeConstructor, row);
  return typeName(constructor.table() == MemberRef ? token(col::memberParent, constructor.row())
                                                   : Token(TypeDef, listOwner(col::typeMethods, constructor.row())));
}

std::optional<ByteReader> Metadata::attribute(Token owner, QualifiedName type) const {
  for (uint32_t row : rowsOwnedBy(col::attributeOwner, owner)) {
    if (attributeType(row) != type)
      continue;
    ByteReader arguments = blob(col::attributeValue, row);
    if (!arguments.atEnd())
      arguments.take(2);
    return arguments;
  }
  return std::nullopt;
}

std::optional<Bytes> Metadata::embeddedResource(std::string_view name) const {
  for (uint32_t row : rows(ManifestResource))
    if (string(col::resourceName, row) == name && !token(col::resourceImplementation, row))
      return pe.resource(number(col::resourceOffset, row));
  return std::nullopt;
}

void Metadata::forEachValue(const std::function<void(Column, uint32_t row, Bytes)> &visit) const {
  for (size_t index = 0; index < tables.size(); ++index) {
    for (Column column{static_cast<Table>(index), 0}; const ColumnType &type : columnsOf(column.table)) {
      for (uint32_t row : rows(column.table))
        visit(column, row,
              type.kind == ColumnType::String ? asBytes(string(column, row))
              : type.kind == ColumnType::Blob ? blob(column, row).rest()
                                              : cell(column, row));
      ++column.index;
    }
  }
}

uint32_t Metadata::addRow(Table table) {
  if (rowCount(table) + 1 >= maxRows)
    throw Error("{}: it has too many rows in one table", path());
  return emitted->addRow(table);
}

uint32_t Metadata::addMember(Column list, uint32_t owner) {
  checkRow(list.table, owner);
  uint32_t member = addRow(typeOf(list).targets.front());
  emitted->index(ownersIn(list), member, owner);
  emitted->index(list, owner, member);
  return member;
}

void Metadata::set(Column column, uint32_t row, uint32_t numberOrToken) {
  checkRow(column.table, row);
  if (typeOf(column).kind != ColumnType::Reference)
    return emitted->setNumber(column, row, numberOrToken);
  if (Token token(numberOrToken); token) {
    emitted->setNumber(column, row, codedIndex(column, token));
    emitted->index(column, codedIndex(column, token), row);
  }
}

void Metadata::set(Column column, uint32_t row, Bytes bytes) {
  checkRow(column.table, row);
  emitted->setNumber(column, row, emitted->addBytes(bytes));
}

void Metadata::addUserString(Token token, Bytes utf16) {
  emitted->index(userStringIndex, token.row(), emitted->addBytes(utf16));
}

void Metadata::clear() { emitted = std::make_unique<EmittedTables>(); }

} // namespace monocc

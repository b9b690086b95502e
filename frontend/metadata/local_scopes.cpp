// Reads the LocalScope and LocalVariable tables of a portable PDB.
#include "frontend/metadata/local_scopes.h"

#include <bit>
#include <ranges>

namespace monocc {
namespace {

constexpr std::string_view fileName = "the PDB";
constexpr size_t pdbIdSize = 20, tokenSize = 4;
constexpr uint16_t debuggerHidden = 1;

enum PdbTable : uint8_t { Document = 0x30, MethodDebugInformation, Scope, Variable, Constant, ImportScope };

uint32_t readIndex(ByteReader &reader, size_t width) {
  return width == 2 ? reader.read<uint16_t>() : reader.read<uint32_t>();
}

class ScopeTables {
public:
  explicit ScopeTables(Bytes pdb) {
    std::map<std::string_view, Bytes> streams = readStreams(pdb, fileName);
    strings = streams["#Strings"];
    // The assembly's own tables are counted here, since their sizes decide the widths of indexes into them.
    ByteReader assembly(streams["#Pdb"], fileName, "the PDB's header");
    assembly.take(pdbIdSize + tokenSize);
    readRowCounts(assembly, assembly.read<uint64_t>());

    ByteReader tables(streams["#~"], fileName, "the table stream");
    tables.take(6);
    auto wideHeaps = tables.read<uint16_t>();
    auto present = tables.read<uint64_t>();
    tables.take(8);
    readRowCounts(tables, present);
    stringWidth = wideHeaps & 1 ? 4 : 2;
    size_t guidWidth = wideHeaps & 2 ? 4 : 2, blobWidth = wideHeaps & 4 ? 4 : 2;
    tables.take(rows[Document] * 2 * (blobWidth + guidWidth));
    tables.take(rows[MethodDebugInformation] * (widthOf(Document) + blobWidth));
    scopeSize = widthOf(methodTable) + widthOf(ImportScope) + widthOf(Variable) + widthOf(Constant) + 8;
    scopes = tables.take(rows[Scope] * scopeSize);
    variables = tables.take(rows[Variable] * (4 + stringWidth));
  }

  std::vector<LocalScope> scopesOf(uint32_t method) const {
    std::vector<LocalScope> found;
    auto all = std::views::iota(size_t{0}, rows[Scope]);
    size_t row = std::ranges::lower_bound(all, method, {}, [&](size_t at) { return rowAt(at).method; }) - all.begin();
    // The scopes' runs of variables follow one another, so no variable is read twice.
    for (size_t variable = 1; row < rows[Scope] && rowAt(row).method == method; ++row) {
      Row scope = rowAt(row);
      found.push_back({scope.start, scope.size, {}});
      size_t end = row + 1 < rows[Scope] ? rowAt(row + 1).firstVariable : rows[Variable] + 1;
      for (variable = std::max<size_t>(variable, scope.firstVariable); variable < end; ++variable)
        addVariable(variable, found.back());
    }
    return found;
  }

private:
  static constexpr auto methodTable = static_cast<size_t>(Table::MethodDef);

  struct Row {
    uint32_t method, firstVariable, start, size;
  };

  void readRowCounts(ByteReader &reader, uint64_t present) {
    for (; present; present &= present - 1)
      rows[std::countr_zero(present)] = reader.read<uint32_t>();
  }

  size_t widthOf(size_t table) const { return rows[table] > UINT16_MAX ? 4 : 2; }

  Row rowAt(size_t index) const {
    ByteReader reader(scopes.subspan(index * scopeSize), fileName, "a scope");
    Row row{.method = readIndex(reader, widthOf(methodTable))};
    reader.take(widthOf(ImportScope));
    row.firstVariable = readIndex(reader, widthOf(Variable));
    reader.take(widthOf(Constant));
    row.start = reader.read<uint32_t>();
    row.size = reader.read<uint32_t>();
    return row;
  }

  void addVariable(size_t row, LocalScope &scope) const {
    ByteReader reader(variables, fileName, "a local variable"), names(strings, fileName, "the string heap");
    reader.seek((row - 1) * (4 + stringWidth));
    auto attributes = reader.read<uint16_t>(), slot = reader.read<uint16_t>();
    names.seek(readIndex(reader, stringWidth));
    if (!(attributes & debuggerHidden))
      scope.variables.push_back({slot, names.zeroTerminated()});
  }

  std::array<size_t, 64> rows{};
  size_t stringWidth = 2, scopeSize = 0;
  Bytes strings, scopes, variables;
};

} // namespace

std::vector<LocalScope> readLocalScopes(Bytes pdb, uint32_t methodRow) try {
  return ScopeTables(pdb).scopesOf(methodRow);
} catch (const Error &) {
  return {};
}

} // namespace monocc

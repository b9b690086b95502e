#include "aot/data/reflection_data.h"

#include "aot/data/assembly_images.h"
#include "image/compiled_symbols.h"

#include <llvm/Support/Compression.h>

#include <unordered_map>
#include <unordered_set>

namespace monocc {
namespace fs = std::filesystem;
namespace {

using namespace reflection;
using Kind = ir::Symbol::Kind;

/// Loads the assemblies that the types in signatures and attributes come from, and the user's satellites.
void loadWhatReflectionSees(TypeSystem &types) {
  std::vector<std::string> cultures;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(types.application.folders.front(), ignored))
    if (entry.is_directory(ignored))
      cultures.push_back(entry.path().filename());
  for (size_t index = 0; index < types.loadedAssemblies().size();
       ++index) { // NOLINT(modernize-loop-convert): it grows.
    Assembly &assembly = types.loadedAssemblies()[index];
    for (uint32_t row : assembly.metadata.rows(Table::TypeRef)) {
      try {
        assembly.resolveDefinition(Token(Table::TypeRef, row));
      } catch (const Error &) { // NOLINT(bugprone-empty-catch): it fails in the same way if the program asks for it.
      }
    }
    for (const std::string &culture : cultures)
      if (!assembly.inFramework)
        types.findAssembly(fmt::format("{}/{}.resources", culture, assembly.name));
  }
}

/// What an executable holds of one assembly.
struct Carried {
  std::string name;
  bool inFramework = false;
  std::string bytes = {}, pdb = {};
  uint64_t expandedSize = 0;
  bool isUsed = false;
};

Carried carriedWhole(Assembly &assembly) {
  return {assembly.name, assembly.inFramework,
          assembly.inFramework ? withoutNativeCode(assembly.metadata) : std::string(asText(assembly.bytes())),
          std::string(assembly.sourceMap() ? asText(assembly.sourceMap()->bytes()) : "")};
}

Carried compressed(Carried carried) {
  llvm::SmallVector<uint8_t, 0> bytes;
  llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(carried.bytes), bytes);
  carried.expandedSize = std::exchange(carried.bytes, asText(bytes)).size();
  return carried;
}

Carried carriedUnused(TypeSystem &types, const std::string &name) try {
  Assembly *assembly = types.findAssembly(name);
  return assembly ? compressed(carriedWhole(*assembly)) : Carried{};
} catch (const Error &) {
  return {}; // A program's folder may have a .dll that is not an assembly.
}

/// The others are not likely to be read, so they are compressed.
std::unordered_set<Assembly *> busyAssemblies(const std::vector<ir::Symbol> &symbols) {
  constexpr size_t leastPercentCompiled = 10;
  std::unordered_map<Assembly *, size_t> compiled;
  for (const ir::Symbol &symbol : symbols)
    if (symbol.kind() == Kind::Code && symbol.method()->definition)
      ++compiled[&symbol.method()->definition->owner.assembly];

  std::unordered_set<Assembly *> busy;
  for (auto [assembly, count] : compiled)
    if (100 * count >= leastPercentCompiled * assembly->metadata.rowCount(Table::MethodDef))
      busy.insert(assembly);
  return busy;
}

std::vector<Carried> assembliesToCarry(TypeSystem &types, const std::vector<ir::Symbol> &symbols, bool isOpen) {
  constexpr size_t fixedPlaces = 3;
  if (!isOpen)
    loadWhatReflectionSees(types);
  std::vector<Assembly *> loaded;
  for (Assembly &assembly : types.loadedAssemblies())
    loaded.push_back(&assembly);
  std::ranges::sort(loaded.begin() + fixedPlaces, loaded.end(), {}, &Assembly::name);

  std::vector<Carried> carried;
  std::set<std::string> others = types.application.assemblyNames();
  std::unordered_set<Assembly *> busy = busyAssemblies(symbols);
  for (Assembly *assembly : loaded) {
    others.erase(assembly->name);
    if (!isOpen)
      carried.push_back({assembly->name, assembly->inFramework, withoutCode(assembly->metadata)});
    else if (carried.size() < fixedPlaces || busy.contains(assembly))
      carried.push_back(carriedWhole(*assembly));
    else
      carried.push_back(compressed(carriedWhole(*assembly)));
    carried.back().isUsed = true;
  }
  for (const std::string &name : others)
    carried.push_back(isOpen ? carriedUnused(types, name) : Carried{name});
  std::erase_if(carried, [](const Carried &assembly) { return assembly.name.empty(); });
  return carried;
}

Location addAssemblies(DataImage &image, const std::vector<Carried> &assemblies) {
  Location table = image.allocate(Segment::Constant, (assemblies.size() + 1) * sizeof(EmbeddedAssembly)), entry = table;
  for (const Carried &assembly : assemblies) {
    image.set(entry, EmbeddedAssembly{.size = assembly.bytes.size(),
                                      .inFramework = assembly.inFramework,
                                      .isUsed = assembly.isUsed,
                                      .expandedSize = assembly.expandedSize,
                                      .pdbSize = assembly.pdb.size()});
    image.point(entry + offsetof(EmbeddedAssembly, name), image.text(assembly.name));
    image.point(entry + offsetof(EmbeddedAssembly, bytes), image.copy(Segment::Constant, asBytes(assembly.bytes), 16));
    image.point(entry + offsetof(EmbeddedAssembly, pdb), image.copy(Segment::Constant, asBytes(assembly.pdb), 1));
    entry = entry + sizeof(EmbeddedAssembly);
  }
  return table;
}

bool canBeAskedFor(const ir::Symbol &symbol) {
  constexpr Kind kinds[] = {Kind::Code,     Kind::Type,   Kind::ClassState,  Kind::Definition,
                            Kind::Assembly, Kind::Static, Kind::ThreadStatic};
  return std::ranges::count(kinds, symbol.kind()) > 0;
}

} // namespace

void addReflectionRecord(DataImage &image, TypeSystem &types, std::vector<ir::Symbol> symbols, bool isOpen) {
  Location record = image.add(Segment::Constant, ReflectionRecord{.vectorSize = types.vectorSize});
  image.labels.emplace_back(reflectionSymbol, record);
  image.point(record + offsetof(ReflectionRecord, assemblies),
              addAssemblies(image, assembliesToCarry(types, symbols, isOpen)));
  if (!isOpen)
    std::erase_if(symbols, std::not_fn(canBeAskedFor));
  addSymbolTable(image, record, symbols);
}

} // namespace monocc

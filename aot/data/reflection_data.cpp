#include "aot/data/reflection_data.h"

#include "aot/data/assembly_images.h"
#include "image/compiled_symbols.h"
#include "image/table_columns.h"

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

CarriedAssembly carriedWhole(Assembly &assembly) {
  return {assembly.name, assembly.inFramework,
          assembly.inFramework ? withoutNativeCode(assembly.metadata) : std::string(asText(assembly.bytes())),
          std::string(assembly.sourceMap() ? asText(assembly.sourceMap()->bytes()) : "")};
}

CarriedAssembly carriedUnused(TypeSystem &types, const std::string &name) try {
  Assembly *assembly = types.findAssembly(name);
  CarriedAssembly carried = assembly ? carriedWhole(*assembly) : CarriedAssembly{};
  carried.isCompressed = true;
  return carried;
} catch (const Error &) {
  return {}; // A program's folder may have a .dll that is not an assembly.
}

/// Those that an open executable's JIT is likely to read.
std::unordered_set<Assembly *> busyAssemblies(std::span<Method *const> methods) {
  constexpr size_t leastPercentCompiled = 10;
  std::unordered_map<Assembly *, size_t> compiled;
  for (Method *method : methods)
    if (method->definition)
      ++compiled[&method->definition->owner.assembly];

  std::unordered_set<Assembly *> busy;
  for (auto [assembly, count] : compiled)
    if (100 * count >= leastPercentCompiled * assembly->metadata.rowCount(Table::MethodDef))
      busy.insert(assembly);
  return busy;
}

std::vector<CarriedAssembly> assembliesToCarry(TypeSystem &types, std::span<Method *const> methods, bool isOpen) {
  /// CoreLib, the runtime's and the program's, which reflection always loads.
  constexpr size_t fixedPlaces = 3;
  /// Expanding those takes about 5 ms, which only a program as large as a service does not notice.
  constexpr size_t methodsOfService = 50'000;
  if (!isOpen)
    loadWhatReflectionSees(types);
  std::vector<Assembly *> loaded;
  for (Assembly &assembly : types.loadedAssemblies())
    loaded.push_back(&assembly);
  std::ranges::sort(loaded.begin() + fixedPlaces, loaded.end(), {}, &Assembly::name);

  std::vector<CarriedAssembly> carried;
  std::set<std::string> others = types.application.assemblyNames();
  std::unordered_set<Assembly *> busy = busyAssemblies(methods);
  for (Assembly *assembly : loaded) {
    others.erase(assembly->name);
    bool isFixed = carried.size() < fixedPlaces;
    carried.push_back(isOpen ? carriedWhole(*assembly) : CarriedAssembly{assembly->name, assembly->inFramework});
    carried.back().metadataOnly = isOpen ? nullptr : &assembly->metadata;
    carried.back().isUsed = true;
    carried.back().isCompressed =
        isOpen ? !isFixed && !busy.contains(assembly) : !isFixed || methods.size() >= methodsOfService;
  }
  for (const std::string &name : others)
    carried.push_back(isOpen ? carriedUnused(types, name) : CarriedAssembly{name});
  std::erase_if(carried, [](const CarriedAssembly &assembly) { return assembly.name.empty(); });
  return carried;
}

std::vector<CarriedAssembly> compress(std::vector<CarriedAssembly> assemblies, const ObjectCache &cache,
                                      const std::string &compilerId) {
  for (CarriedAssembly &assembly : assemblies) {
    if (assembly.metadataOnly)
      assembly.bytes = withoutCode(*assembly.metadataOnly);
    if (!assembly.isCompressed)
      continue;
    std::string key =
        ObjectCache::digest(fmt::format("{} compressed {}", compilerId, ObjectCache::digest(assembly.bytes)));
    std::optional<std::string> compressed = cache.find(key);
    if (!compressed) {
      storeTablesByColumns(assembly.bytes, assembly.name + ".dll");
      llvm::SmallVector<uint8_t, 0> bytes;
      llvm::compression::zstd::compress(llvm::arrayRefFromStringRef(assembly.bytes), bytes);
      cache.store(key, compressed.emplace(asText(bytes)));
    }
    assembly.expandedSize = std::exchange(assembly.bytes, std::move(*compressed)).size();
  }
  return assemblies;
}

Location addAssemblies(DataImage &image, const std::vector<CarriedAssembly> &assemblies) {
  Location table = image.allocate(Segment::Constant, (assemblies.size() + 1) * sizeof(EmbeddedAssembly)), entry = table;
  for (const CarriedAssembly &assembly : assemblies) {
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
  constexpr Kind kinds[] = {Kind::Type,     Kind::ClassState, Kind::Definition,
                            Kind::Assembly, Kind::Static,     Kind::ThreadStatic};
  return std::ranges::count(kinds, symbol.kind()) > 0;
}

} // namespace

ReflectionData::ReflectionData(TypeSystem &types, std::span<Method *const> methods, bool isOpen,
                               const ObjectCache &cache, const std::string &compilerId)
    : methods(methods), vectorSize(types.vectorSize), isOpen(isOpen),
      assemblies(std::async(std::launch::async, compress, assembliesToCarry(types, methods, isOpen), std::cref(cache),
                            compilerId)) {}

void ReflectionData::addTo(DataImage &image, std::span<const ir::Symbol> dataSymbols) {
  std::vector<ir::Symbol> symbols;
  std::ranges::transform(methods, std::back_inserter(symbols), ir::Symbol::code);
  std::ranges::copy_if(dataSymbols, std::back_inserter(symbols),
                       [&](const ir::Symbol &symbol) { return isOpen || canBeAskedFor(symbol); });

  Location record = image.add(Segment::Constant, ReflectionRecord{.vectorSize = vectorSize});
  image.labels.emplace_back(reflectionSymbol, record);
  addSymbolTable(image, record, symbols);
  image.point(record + offsetof(ReflectionRecord, assemblies), addAssemblies(image, assemblies.get()));
}

} // namespace monocc

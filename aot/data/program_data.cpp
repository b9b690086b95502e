#include "aot/data/program_data.h"

#include "contract/profile_format.h"
#include "frontend/types/layout.h"
#include "image/program_record.h"
#include "monocc/abi/link_names.h"

#include <set>

namespace monocc {

using namespace runtime;
using Kind = ir::Symbol::Kind;

ProgramData::ProgramData(TypeSystem &types, const Reachability &reachable, bool isOpen)
    : isOpen(isOpen), types(types), reachable(reachable),
      builder(types, image, std::bind_front(&ProgramData::useOf, this)) {}

const TypeUse &ProgramData::useOf(Type *type) {
  use = reachable.useOf(type);
  use.isPartial = isOpen;
  return use;
}

void ProgramData::define(const ir::Symbol &symbol) {
  if (locations.contains(symbol))
    return;
  defined.push_back(symbol);
  locations.emplace(symbol, builder.define(symbol));
}

std::vector<Method *> ProgramData::followPointers() {
  std::vector<Method *> methods;
  while (followed < image.pointers.size()) {
    Referent target = image.pointers[followed++].target;
    if (const auto *symbol = std::get_if<ir::Symbol>(&target); symbol && symbol->kind() == Kind::Code)
      methods.push_back(symbol->method());
    else if (symbol)
      define(*symbol);
  }
  if (isScratch) {
    dropped += std::exchange(followed, 0);
    image.pointers.clear();
  }
  return methods;
}

std::vector<Method *> ProgramData::require(const ir::Symbol &symbol) {
  define(symbol);
  return followPointers();
}

Location ProgramData::addRelativeTable(std::span<const ir::Symbol> symbols) {
  Location table = image.allocate(Segment::Constant, symbols.size() * sizeof(int32_t), alignof(int32_t));
  for (int32_t offset = 0; const ir::Symbol &symbol : symbols) {
    image.pointRelatively(table + offset, symbol, offset);
    offset += sizeof(int32_t);
  }
  followPointers();
  return table;
}

void ProgramData::addSampledNames(std::span<Method *const> methods) {
  std::vector<ir::Symbol> named;
  std::ranges::transform(methods, std::back_inserter(named), ir::Symbol::code);
  std::ranges::copy_if(defined, std::back_inserter(named), [&](const ir::Symbol &symbol) {
    return symbol.kind() == Kind::Type && isConstructed(symbol.type());
  });

  Location entry = image.allocate(Segment::Mutable, (named.size() + 1) * sizeof(SampledName));
  image.labels.emplace_back(sampledNamesSymbol, entry);
  for (const ir::Symbol &symbol : named) {
    image.point(entry + offsetof(SampledName, value), symbol);
    image.point(entry + offsetof(SampledName, name), image.text(linkName(symbol)));
    entry = entry + sizeof(SampledName);
  }
}

Location ProgramData::embeddedLibraries() {
  std::set<std::string, std::less<>> names;
  for (const auto &[name, file] : types.application.nativeLibraries)
    names.insert(name);
  for (const ir::Symbol &symbol : defined)
    if (symbol.kind() == Kind::NativeImport)
      names.emplace(NativeImport::of(symbol.method()).library);
  if (isOpen) // Code that is compiled later may need any of the framework's.
    for (const auto &file : std::filesystem::directory_iterator(types.application.frameworks.front().nativeFolder))
      if (file.path().extension() == ".so" && file.path().filename().native().starts_with("libSystem."))
        names.insert(file.path().stem());

  Location table = image.allocate(Segment::Constant, (names.size() + 1) * sizeof(EmbeddedLibrary)), entry = table;
  for (std::string_view name : names) {
    std::optional<std::filesystem::path> file = types.application.findFrameworkLibrary(name);
    if (!file)
      continue;
    MappedFile library(*file);
    EmbeddedLibrary record{.size = library.bytes().size()};
    image.set(entry, record);
    image.point(entry + offsetof(EmbeddedLibrary, name), image.text(name));
    image.point(entry + offsetof(EmbeddedLibrary, bytes), image.copy(Segment::Constant, library.bytes(), 1));
    entry = entry + sizeof record;
  }
  return table;
}

Location ProgramData::cpuFeatures(const Target &target) {
  std::vector<std::pair<Location, const char *>> names;
  Location table = image.allocate(Segment::Constant, 0);
  for (CpuFeature feature : target.requiredFeatures()) {
    const char *name = std::exchange(feature.name, nullptr);
    names.emplace_back(image.add(Segment::Constant, feature), name);
  }
  image.add(Segment::Constant, CpuFeature{});
  for (auto [place, name] : names)
    image.point(place + offsetof(CpuFeature, name), image.text(name));
  return table;
}

std::vector<Method *> ProgramData::requireProgramRecord(Method *main, const Target &target) {
  Location program = addProgramRecord(image, types, main);
  image.labels.emplace_back(programSymbol, program);
  auto set = [&](int64_t member, Location list) { image.point(program + member, list); };
  set(offsetof(ProgramRecord, libraries), embeddedLibraries());
  set(offsetof(ProgramRecord, cpuFeatures), cpuFeatures(target));

  std::vector<Referent> literals, arrays;
  std::ranges::copy_if(defined, std::back_inserter(literals),
                       [](ir::Symbol symbol) { return symbol.kind() == Kind::String; });
  for (Type *type : reachable.constructedTypes())
    if (type->code == ElementType::Array)
      arrays.emplace_back(ir::Symbol::record(type));
  set(offsetof(ProgramRecord, literals), image.list(literals));
  set(offsetof(ProgramRecord, multiDimensionalArrays), image.list(arrays));
  return followPointers();
}

} // namespace monocc

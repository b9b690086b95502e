#include "aot/data/reflection_data.h"

#include "contract/reflection_records.h"
#include "frontend/ir/symbol_codec.h"

#include <llvm/Object/COFF.h>

#include <set>

namespace monocc {
namespace fs = std::filesystem;
namespace {

using namespace reflection;
using Kind = ir::Symbol::Kind;

template <class T> void append(std::string &bytes, const T &value) {
  bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
}

/// From the start of the image's resources to the end of the last one.
Bytes resourcesOf(const Metadata &metadata) {
  Bytes all;
  for (uint32_t row : metadata.rows(Table::ManifestResource)) {
    if (metadata.token(col::resourceImplementation, row))
      continue;
    uint32_t offset = metadata.number(col::resourceOffset, row);
    Bytes resource = metadata.image().resource(offset);
    size_t before = offset + sizeof(uint32_t); // Its length comes first.
    all = {resource.data() - before, std::max(all.size(), before + resource.size())};
  }
  return all;
}

/// A PE image with one section, which holds the CLI header, the metadata and the resources.
std::string withoutCode(const Metadata &metadata) {
  namespace pe = llvm::object;
  constexpr uint32_t sectionStart = 512, cliHeaderSize = 72;
  Bytes tables = metadata.image().metadata(), resources = resourcesOf(metadata);
  auto tablesSize = static_cast<uint32_t>(tables.size()), resourcesSize = static_cast<uint32_t>(resources.size());

  pe::dos_header dos{.Magic = {'M', 'Z'}};
  dos.AddressOfNewExeHeader = sizeof dos;
  pe::pe32_header optional{};
  optional.Magic = llvm::COFF::PE32Header::PE32;
  std::array<pe::data_directory, llvm::COFF::NUM_DATA_DIRECTORIES + 1> directories{};
  directories[llvm::COFF::CLR_RUNTIME_HEADER].RelativeVirtualAddress = sectionStart;
  directories[llvm::COFF::CLR_RUNTIME_HEADER].Size = cliHeaderSize;
  pe::coff_file_header file{};
  file.NumberOfSections = 1;
  file.SizeOfOptionalHeader = sizeof optional + sizeof directories;
  pe::coff_section section{};
  section.VirtualAddress = sectionStart;
  section.PointerToRawData = sectionStart;
  section.SizeOfRawData = cliHeaderSize + tablesSize + resourcesSize;

  std::string image;
  append(image, dos);
  append(image, llvm::COFF::PEMagic);
  append(image, file);
  append(image, optional);
  append(image, directories);
  append(image, section);
  image.resize(sectionStart);
  uint32_t tablesStart = sectionStart + cliHeaderSize;
  append(image, std::array<uint32_t, cliHeaderSize / 4>{cliHeaderSize, 0, tablesStart, tablesSize, 0,
                                                        metadata.image().entryPointToken(), tablesStart + tablesSize,
                                                        resourcesSize});
  return image.append(asText(tables)).append(asText(resources));
}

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

/// The assemblies that dotnet would find by name.
std::set<std::string> availableAssemblies(const Application &application) {
  std::set<std::string> names;
  std::error_code ignored;
  for (const std::vector<fs::path> &folders : {application.frameworks, application.folders})
    for (const fs::path &folder : folders)
      for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored))
        if (entry.path().extension() == ".dll")
          names.insert(entry.path().stem());
  return names;
}

Location addAssemblies(DataImage &image, TypeSystem &types) {
  constexpr size_t fixedPlaces = 3;
  loadWhatReflectionSees(types);
  std::vector<Assembly *> assemblies;
  for (Assembly &assembly : types.loadedAssemblies())
    assemblies.push_back(&assembly);
  std::ranges::sort(assemblies.begin() + fixedPlaces, assemblies.end(), {}, &Assembly::name);
  std::set<std::string> others = availableAssemblies(types.application);
  for (Assembly *assembly : assemblies)
    others.erase(assembly->name);

  size_t count = assemblies.size() + others.size();
  Location table = image.allocate(Segment::Constant, (count + 1) * sizeof(EmbeddedAssembly)), entry = table;
  for (Assembly *assembly : assemblies) {
    std::string bytes = withoutCode(assembly->metadata);
    EmbeddedAssembly record{.size = bytes.size(), .inFramework = assembly->inFramework};
    image.set(entry, record);
    image.point(entry + offsetof(EmbeddedAssembly, name), image.text(assembly->name));
    image.point(entry + offsetof(EmbeddedAssembly, bytes), image.copy(Segment::Constant, asBytes(bytes), 8));
    entry = entry + sizeof record;
  }
  for (const std::string &name : others)
    image.point(std::exchange(entry, entry + sizeof(EmbeddedAssembly)) + offsetof(EmbeddedAssembly, name),
                image.text(name));
  return table;
}

bool canBeAskedFor(const ir::Symbol &symbol) {
  constexpr Kind kinds[] = {Kind::Code,     Kind::Type,   Kind::ClassState,  Kind::Definition,
                            Kind::Assembly, Kind::Static, Kind::ThreadStatic};
  return std::ranges::count(kinds, symbol.kind()) > 0;
}

} // namespace

void addReflectionRecord(DataImage &image, TypeSystem &types, std::span<const ir::Symbol> symbols) {
  Location assemblies = addAssemblies(image, types), table = image.allocate(Segment::Constant, 0);
  std::string codes;
  uint32_t count = 0;
  for (const ir::Symbol &symbol : symbols) {
    if (!canBeAskedFor(symbol))
      continue;
    std::string code = encodeSymbol(symbol);
    SymbolEntry entry{nullptr, static_cast<uint32_t>(codes.size()), static_cast<uint32_t>(code.size())};
    image.point(image.add(Segment::Constant, entry), symbol);
    codes += code;
    ++count;
  }

  Location record =
      image.add(Segment::Constant, ReflectionRecord{.symbolCount = count, .vectorSize = types.vectorSize});
  image.labels.emplace_back(reflectionSymbol, record);
  image.point(record + offsetof(ReflectionRecord, assemblies), assemblies);
  image.point(record + offsetof(ReflectionRecord, symbols), table);
  image.point(record + offsetof(ReflectionRecord, codes), image.copy(Segment::Constant, asBytes(codes), 1));
}

} // namespace monocc

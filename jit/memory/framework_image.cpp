// The file has a Header, and then the code and each segment that has bytes. The tables are in the Constant segment.
#include "jit/memory/framework_image.h"

#include "frontend/ir/symbol_codec.h"
#include "frontend/support/text.h"
#include "jit/memory/live_image.h"
#include "monocc/units/object_cache.h"
#include "runtime/gc/heap.h"

#include <llvm/ADT/ScopeExit.h>

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace monocc {
namespace {

constexpr size_t largestPageSize = 64 << 10;

/// A range of addresses, whose bytes are in the file or start as zeros.
struct Part {
  char *address;
  uint64_t size, fileOffset;
};

struct Import {
  const char *name;
  char *stub;
};

/// A digest, or less.
struct ShortText {
  std::array<char, 32> characters;

  ShortText() = default;
  explicit ShortText(std::string_view text) : characters() { text.copy(characters.data(), characters.size()); }
  bool operator==(const ShortText &) const = default;
};

bool mapPart(const Part &part, int file) {
  void *mapped =
      mmap(part.address, part.size, PROT_READ | PROT_WRITE, MAP_PRIVATE | (part.fileOffset ? 0 : MAP_ANONYMOUS),
           part.fileOffset ? file : -1, static_cast<off_t>(part.fileOffset));
  if (mapped != part.address && mapped != MAP_FAILED)
    munmap(mapped, part.size);
  return mapped == part.address;
}

} // namespace

struct FrameworkImage::Header {
  ShortText key, id, features;
  uint64_t fileSize;
  Part code;
  std::array<Part, segmentCount> segments;
  CardTable *cardTable;

  const reflection::ReflectionRecord *symbols;
  std::span<const char> assemblies;
  std::span<const Import> imports;
  std::span<const LinkedCode> linked;
  std::span<const void *const> unwindInfo, literals; ///< A null ends each.
  std::span<MethodCell *const> featureUsers;         ///< The methods that must be compiled again for other features.
};

FrameworkImage::FrameworkImage(std::unique_ptr<Header> given, TypeSystem &types)
    : assemblies({given->assemblies.data(), given->assemblies.size()}, types), header(std::move(given)), types(types),
      symbols(*header->symbols, types) {}

std::unique_ptr<FrameworkImage> FrameworkImage::map(const std::filesystem::path &path, const std::string &key,
                                                    BodyProvider &provider) {
  int file = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (file < 0)
    return nullptr;
  llvm::scope_exit closeFile([&] { close(file); });
  auto read = std::make_unique<Header>();
  const Header &header = *read;
  if (pread(file, read.get(), sizeof header, 0) != sizeof header || header.key != ShortText(key) ||
      lseek(file, 0, SEEK_END) != static_cast<off_t>(header.fileSize))
    return nullptr;

  std::vector<Part> mapped;
  llvm::scope_exit unmap([&] {
    for (const Part &part : mapped)
      munmap(part.address, part.size);
  });
  for (const Part &part : llvm::concat<const Part>(std::span(&header.code, 1), header.segments)) {
    if (!mapPart(part, file))
      return nullptr;
    mapped.push_back(part);
  }
  for (const Import &import : header.imports)
    bindImport(import.name, import.stub);
  std::unique_ptr<FrameworkImage> image(new FrameworkImage(std::move(read), provider.types));
  if (!image->assemblies.matches(provider.types.coreLib()) ||
      mprotect(header.code.address, header.code.size, PROT_READ | PROT_EXEC) != 0)
    return nullptr;
  unmap.release();

  if (header.features != ShortText(provider.options.features.text()))
    for (MethodCell *cell : header.featureUsers)
      *cell = {countingPartOf(cell->stub), nullptr, 0, cell->stub};
  const Part &roots = header.segments[static_cast<size_t>(Segment::Roots)];
  runtime::addRoots(roots.address, roots.address + roots.size);
  __register_frame_table(static_cast<const void *>(header.unwindInfo.data()));
  return image;
}

std::string FrameworkImage::save(LiveImage &live, const std::string &key) {
  DataImage &data = live.image;
  Arena &arena = live.arena;
  auto addTable = [&]<class T>(std::span<const T> &table, const auto &items) {
    Bytes bytes(reinterpret_cast<const uint8_t *>(items.data()), items.size() * sizeof(T));
    table = {reinterpret_cast<const T *>(arena.addressOf(data.copy(Segment::Constant, bytes, alignof(T)))),
             items.size()};
  };

  std::vector<ir::Symbol> symbols;
  std::vector<MethodCell *> featureUsers;
  for (const auto &[symbol, address] : live.addresses) {
    symbols.push_back(symbol);
    MethodCell *cell = symbol.kind() == ir::Symbol::Kind::Code ? cellOf(static_cast<char *>(address)) : nullptr;
    if (cell && cell->body && live.provider.dependsOnFeatures(symbol.method()))
      featureUsers.push_back(cell);
  }
  std::vector<Import> imports;
  imports.reserve(live.imports.size());
  for (const auto &[name, stub] : live.imports)
    imports.push_back({arena.addressOf(data.text(name)), stub});
  std::vector<const void *> unwindInfo;
  for (const LinkedCode &code : live.linked)
    if (code.unwindInfo)
      unwindInfo.push_back(code.unwindInfo);
  unwindInfo.push_back(nullptr);

  Header header{.key = ShortText(key), .features = ShortText(live.provider.options.features.text())};
  addTable(header.assemblies, ImageAssemblies::describe(live.provider.types));
  addTable(header.imports, imports);
  addTable(header.linked, live.linked);
  addTable(header.unwindInfo, unwindInfo);
  addTable(header.literals, arena.scratch().first(live.literalCount + 1));
  addTable(header.featureUsers, featureUsers);
  Location record = data.add(Segment::Constant, reflection::ReflectionRecord{});
  addSymbolTable(data, record, symbols);
  header.symbols = reinterpret_cast<const reflection::ReflectionRecord *>(arena.addressOf(record));
  header.cardTable = &live.cardTable();
  live.publish();

  std::string file(largestPageSize, '\0');
  auto addPart = [&](const char *address, uint64_t size, std::string_view bytes) {
    Part part{const_cast<char *>(address), alignUp(size + pointerSize, largestPageSize),
              bytes.empty() ? 0 : file.size()};
    file += bytes;
    file.resize(bytes.empty() ? file.size() : part.fileOffset + part.size);
    return part;
  };
  header.code = addPart(arena.code().data(), arena.code().size(), arena.code());
  for (auto [index, contents] : llvm::enumerate(data.segments))
    header.segments[index] = addPart(arena.addressOf({static_cast<Segment>(index), 0}), contents.size, contents.bytes);
  header.id = ShortText(ObjectCache::digest(file));
  header.fileSize = file.size();
  std::memcpy(file.data(), &header, sizeof header);
  return file;
}

std::string_view FrameworkImage::id() const { return {header->id.characters.data(), header->id.characters.size()}; }

void *FrameworkImage::find(std::string_view code) {
  void *address = symbols.find(code);
  auto differs = [&](std::string_view name) { return !assemblies.matches(*types.findAssembly(name)); };
  return address && !mentionsAssembly(code, differs) ? address : nullptr;
}

bool FrameworkImage::holdsCode(uintptr_t address) const {
  return address - reinterpret_cast<uintptr_t>(header->code.address) < header->code.size;
}

runtime::Frames FrameworkImage::framesAt(const char *returnAddress) const {
  return framesAmong(header->linked, returnAddress);
}

runtime::Object **FrameworkImage::literals() const {
  return reinterpret_cast<runtime::Object **>(const_cast<void **>(header->literals.data()));
}

CardTable &FrameworkImage::cardTable() const { return *header->cardTable; }

} // namespace monocc

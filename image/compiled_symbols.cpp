#include "image/compiled_symbols.h"

#include "frontend/ir/symbol_codec.h"
#include "frontend/support/text.h"

#include <bit>

namespace monocc {

using namespace reflection;
using Kind = ir::Symbol::Kind;

namespace {

enum class Group : uint8_t { Record, Other, Code };

Group groupOf(const ir::Symbol &symbol) {
  Kind kind = symbol.kind();
  if (kind == Kind::Code)
    return Group::Code;
  return kind == Kind::Type || kind == Kind::Assembly || kind == Kind::Key ? Group::Record : Group::Other;
}

/// A type's methods share the first part of their codes, and a method's instantiations mostly share the second.
struct CodeParts {
  uint32_t numberOf(const std::string &part) {
    auto [entry, isNew] = numbers.try_emplace(part, numbers.size());
    if (isNew)
      starts.push_back((bytes += part).size());
    return entry->second;
  }

  boost::unordered_flat_map<std::string, uint32_t> numbers;
  std::string bytes;
  std::vector<uint32_t> starts{0};
};

Location addNumbers(DataImage &image, std::span<const uint32_t> numbers) {
  return image.copy(Segment::Constant, {reinterpret_cast<const uint8_t *>(numbers.data()), numbers.size_bytes()},
                    alignof(uint32_t));
}

} // namespace

void addSymbolTable(DataImage &image, Location record, std::span<const ir::Symbol> symbols) {
  std::vector<ir::Symbol> sorted;
  for (Group group : {Group::Record, Group::Other, Group::Code})
    std::ranges::copy_if(symbols, std::back_inserter(sorted),
                         [&](const ir::Symbol &symbol) { return groupOf(symbol) == group; });
  std::vector<uint32_t> buckets(std::bit_ceil(sorted.size() * 3 / 2 + 1));
  uint32_t mask = buckets.size() - 1, count = 0;
  CodeParts parts;

  image.point(record + offsetof(ReflectionRecord, symbols), image.allocate(Segment::Constant, 0));
  for (const ir::Symbol &symbol : sorted) {
    std::string code = encodeSymbol(symbol);
    size_t headSize = headSizeOf(code);
    SymbolEntry entry{nullptr, parts.numberOf(code.substr(0, headSize)), parts.numberOf(code.substr(headSize))};
    image.point(image.add(Segment::Constant, entry), symbol);
    uint32_t bucket = stableHash(code) & mask;
    while (buckets[bucket])
      bucket = (bucket + 1) & mask;
    buckets[bucket] = ++count;
  }

  auto countBefore = [&](Group group) -> uint32_t {
    return std::ranges::lower_bound(sorted, group, {}, groupOf) - sorted.begin();
  };
  image.set(record + offsetof(ReflectionRecord, symbolCount), count);
  image.set(record + offsetof(ReflectionRecord, recordCount), countBefore(Group::Other));
  image.set(record + offsetof(ReflectionRecord, firstCode), countBefore(Group::Code));
  image.set(record + offsetof(ReflectionRecord, bucketMask), mask);
  image.point(record + offsetof(ReflectionRecord, parts), image.copy(Segment::Constant, asBytes(parts.bytes), 1));
  image.point(record + offsetof(ReflectionRecord, partStarts), addNumbers(image, parts.starts));
  image.point(record + offsetof(ReflectionRecord, buckets), addNumbers(image, buckets));
}

std::string_view CompiledSymbols::part(uint32_t number) const {
  return {record.parts + record.partStarts[number], record.parts + record.partStarts[number + 1]};
}

void *CompiledSymbols::find(std::string_view code) const {
  for (uint32_t bucket = stableHash(code); record.buckets[bucket & record.bucketMask]; ++bucket) {
    const SymbolEntry &entry = record.symbols[record.buckets[bucket & record.bucketMask] - 1];
    if (std::string_view head = part(entry.head);
        code.starts_with(head) && code.substr(head.size()) == part(entry.tail))
      return entry.address;
  }
  return nullptr;
}

const SymbolEntry *CompiledSymbols::search(Index &index, uint32_t first, uint32_t limit, const void *address) const {
  if (index.empty()) {
    index.reserve(limit - first);
    for (const SymbolEntry &entry : std::span(record.symbols + first, record.symbols + limit))
      index.emplace(entry.address, &entry);
  }
  auto found = index.find(address);
  return found == index.end() ? nullptr : found->second;
}

ir::Symbol CompiledSymbols::symbolAt(const void *address) {
  const SymbolEntry *entry = search(records, 0, record.recordCount, address);
  if (!entry)
    entry = search(methods, record.firstCode, record.symbolCount, address);
  return entry ? decodeSymbol(std::string(part(entry->head)).append(part(entry->tail)), types) : ir::Symbol();
}

std::vector<TypeSystem::Image> embeddedImages(const ReflectionRecord &record) {
  std::vector<TypeSystem::Image> images;
  for (const EmbeddedAssembly *assembly = record.assemblies; assembly->name; ++assembly)
    images.push_back({assembly->name,
                      {assembly->bytes, assembly->size},
                      assembly->inFramework != 0,
                      {assembly->pdb, assembly->pdbSize},
                      assembly->isUsed != 0});
  return images;
}

} // namespace monocc

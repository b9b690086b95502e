// A service has over a hundred thousand symbols, so the table keeps their codes small. Each assembly's name becomes a
// number, and a code is stored as two parts that others share: its owner, and its member.
#include "image/compiled_symbols.h"

#include "frontend/ir/symbol_codec.h"
#include "frontend/support/text.h"

#include <charconv>
#include <numeric>

namespace monocc {

using namespace reflection;
using Kind = ir::Symbol::Kind;

namespace {

constexpr size_t symbolsPerBucket = 3, maxPartsSize = size_t{1} << 27;

class PartPool {
public:
  uint32_t offsetOf(std::string_view part) {
    auto [entry, isNew] = offsets.try_emplace(std::string(part), bytes.size());
    if (isNew) {
      appendCompressed(bytes, part.size());
      bytes += part;
    }
    if (bytes.size() >= maxPartsSize)
      throw Error("the program has too many symbols: their names take over {} MB", maxPartsSize >> 20);
    return entry->second;
  }

  std::string bytes;

private:
  boost::unordered_flat_map<std::string, uint32_t> offsets;
};

void *addressOf(const SymbolEntry &entry) {
  return const_cast<char *>(reinterpret_cast<const char *>(&entry)) + entry.distance;
}

} // namespace

void addSymbolTable(DataImage &image, Location record, std::span<const ir::Symbol> symbols) {
  std::vector<Referent> names;
  boost::unordered_flat_map<std::string, std::string> numbers;
  auto numberOf = [&](std::string_view name) -> std::string_view {
    auto [entry, isNew] = numbers.try_emplace(std::string(name), std::to_string(names.size()));
    if (isNew)
      names.emplace_back(image.text(name));
    return entry->second;
  };

  uint32_t bucketCount = symbols.size() / symbolsPerBucket + 1;
  std::vector<uint32_t> starts(bucketCount + 1);
  std::vector<std::pair<uint32_t, SymbolEntry>> entries;
  entries.reserve(symbols.size());
  PartPool parts;
  for (const ir::Symbol &symbol : symbols) {
    std::string code = encodeSymbol(symbol), shortCode = renameAssemblies(code, numberOf);
    auto [kind, owner, member] = partsOf(shortCode);
    uint32_t bucket = stableHash(code) % bucketCount;
    ++starts[bucket];
    entries.push_back({bucket, {0, parts.offsetOf(owner), parts.offsetOf(member), static_cast<uint8_t>(kind)}});
  }

  // Each bucket is filled from its end, which leaves its start.
  std::inclusive_scan(starts.begin(), starts.end(), starts.begin());
  Location table = image.allocate(Segment::Constant, symbols.size() * sizeof(SymbolEntry));
  for (const ir::Symbol *symbol = symbols.data(); auto [bucket, entry] : entries) {
    Location place = table + static_cast<int64_t>(--starts[bucket] * sizeof entry);
    image.set(place, entry);
    image.pointRelatively(place, *symbol++);
  }

  image.point(record + offsetof(ReflectionRecord, symbols), table);
  image.point(record + offsetof(ReflectionRecord, buckets),
              image.copy(Segment::Constant, asBytes(bytesOf(starts)), alignof(uint32_t)));
  image.point(record + offsetof(ReflectionRecord, parts), image.copy(Segment::Constant, asBytes(parts.bytes), 1));
  image.point(record + offsetof(ReflectionRecord, assemblyNames), image.list(names));
  image.set(record + offsetof(ReflectionRecord, partsSize), static_cast<uint32_t>(parts.bytes.size()));
  image.set(record + offsetof(ReflectionRecord, bucketCount), bucketCount);
}

const void *CompiledSymbols::ByAddress::address(uint32_t place) const { return addressOf(symbols[place]); }

std::string_view CompiledSymbols::partAt(uint32_t offset) const {
  ByteReader reader(Bytes(record.parts, record.partsSize).subspan(offset), "the compiled program", "a symbol");
  return asText(reader.take(reader.compressed()));
}

std::string CompiledSymbols::codeOf(const SymbolEntry &entry) const {
  std::string shortCode = static_cast<char>(entry.kind) + std::string(partAt(entry.owner)).append(partAt(entry.member));
  return renameAssemblies(shortCode, [&](std::string_view digits) -> std::string_view {
    size_t number = 0;
    std::from_chars(digits.begin(), digits.end(), number);
    return record.assemblyNames[number];
  });
}

void *CompiledSymbols::find(std::string_view code) const {
  uint32_t bucket = stableHash(code) % record.bucketCount;
  for (uint32_t index = record.buckets[bucket]; index < record.buckets[bucket + 1]; ++index)
    if (const SymbolEntry &entry = record.symbols[index]; entry.kind == uint8_t(code[0]) && codeOf(entry) == code)
      return addressOf(entry);
  return nullptr;
}

const SymbolEntry *CompiledSymbols::search(Index &index, std::initializer_list<Kind> kinds, const void *address) const {
  auto isWanted = [&](const SymbolEntry &entry) { return std::ranges::count(kinds, static_cast<Kind>(entry.kind)); };
  if (std::span all(record.symbols, record.buckets[record.bucketCount]); index.empty()) {
    index.reserve(std::ranges::count_if(all, isWanted));
    for (const SymbolEntry &entry : all)
      if (isWanted(entry))
        index.insert(static_cast<uint32_t>(&entry - record.symbols));
  }
  auto found = index.find(address);
  return found == index.end() ? nullptr : &record.symbols[*found];
}

ir::Symbol CompiledSymbols::symbolAt(const void *address) {
  const SymbolEntry *entry = search(records, {Kind::Type, Kind::Assembly, Kind::Key}, address);
  if (!entry)
    entry = search(methods, {Kind::Code}, address);
  return entry ? decodeSymbol(codeOf(*entry), types) : ir::Symbol();
}

} // namespace monocc

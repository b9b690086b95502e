#include "frontend/metadata/string_resources.h"

namespace monocc {
namespace {

constexpr uint32_t resourcesMagic = 0xBEEFCACE, stringTypeCode = 1;

/// BinaryWriter's integer: seven bits a byte, the low ones first.
uint32_t readVarint(ByteReader &reader) {
  uint32_t value = 0;
  for (unsigned shift = 0; shift < 32; shift += 7) {
    auto byte = reader.read<uint8_t>();
    value |= (byte & 0x7FU) << shift;
    if (byte < 0x80)
      return value;
  }
  reader.fail("bad length");
}

void readTable(ByteReader reader, std::unordered_map<std::u16string, std::string_view> &strings) {
  if (reader.read<uint32_t>() != resourcesMagic)
    reader.fail("bad magic number");
  reader.take(4);                       // The header's version.
  reader.take(reader.read<uint32_t>()); // The names of the reader classes.
  reader.take(4);                       // The format's version.
  auto count = reader.read<uint32_t>();
  for (auto types = reader.read<uint32_t>(); types > 0; --types)
    reader.take(readVarint(reader));
  reader.align(8);
  reader.take(size_t{count} * 8); // A hash and a position for each name.
  auto dataStart = reader.read<uint32_t>();
  ByteReader data = reader;
  while (count-- > 0) {
    Bytes name = reader.take(readVarint(reader));
    data.seek(size_t{dataStart} + reader.read<uint32_t>());
    if (readVarint(data) != stringTypeCode)
      continue;
    std::u16string key(name.size() / 2, 0);
    std::memcpy(key.data(), name.data(), key.size() * 2);
    strings.emplace(std::move(key), asText(data.take(readVarint(data))));
  }
}

} // namespace

std::unordered_map<std::u16string, std::string_view> readStringResources(const Metadata &metadata) {
  std::unordered_map<std::u16string, std::string_view> strings;
  for (uint32_t row : metadata.rows(Table::ManifestResource)) {
    std::string_view name = metadata.string(col::resourceName, row);
    if (!name.ends_with(".Strings.resources") && !name.ends_with(".SR.resources"))
      continue;
    if (std::optional<Bytes> table = metadata.embeddedResource(name))
      readTable({*table, metadata.path(), "string resources"}, strings);
  }
  return strings;
}

} // namespace monocc

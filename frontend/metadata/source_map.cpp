// A portable PDB is metadata with tables of its own. We read the first two: Document and MethodDebugInformation.
#include "frontend/metadata/source_map.h"

#include <bit>

namespace monocc {
namespace {

constexpr unsigned documentTable = 0x30, methodTable = 0x31;
constexpr size_t guidSize = 16;
constexpr std::string_view path = "the PDB";

uint32_t readIndex(ByteReader &reader, size_t width) {
  return width == 2 ? reader.read<uint16_t>() : reader.read<uint32_t>();
}

/// ECMA-335 II.23.2: the sign is the lowest bit.
int32_t readSigned(ByteReader &reader) {
  size_t start = reader.position();
  uint32_t value = reader.compressed();
  size_t size = reader.position() - start;
  return static_cast<int32_t>(value >> 1) - (value & 1 ? (size == 1 ? 1 << 6 : size == 2 ? 1 << 13 : 1 << 28) : 0);
}

} // namespace

SourceMap::SourceMap(std::string pdb) : contents(std::move(pdb)) {
  std::map<std::string_view, Bytes> streams = readStreams(bytes(), path);
  id = ByteReader(streams["#Pdb"], path, "the PDB's id").take(guidSize);
  blobs = streams["#Blob"];
  ByteReader tables(streams["#~"], path, "the table stream");
  tables.take(6);
  auto wideHeaps = tables.read<uint16_t>();
  auto present = tables.read<uint64_t>();
  tables.take(8);
  if (std::countr_zero(present) != documentTable || !(present >> methodTable & 1))
    tables.fail("it has no sequence points");
  auto documentCount = tables.read<uint32_t>(), methodCount = tables.read<uint32_t>();
  tables.take(sizeof(uint32_t) * (std::popcount(present) - 2));
  guidWidth = wideHeaps & 2 ? 4 : 2;
  blobWidth = wideHeaps & 4 ? 4 : 2;
  documentWidth = documentCount > UINT16_MAX ? 4 : 2;
  documents = tables.take(documentCount * 2 * (blobWidth + guidWidth));
  methods = tables.take(methodCount * (documentWidth + blobWidth));
}

std::unique_ptr<SourceMap> SourceMap::read(const Metadata &assembly, std::string pdb) try {
  if (pdb.empty())
    return nullptr;
  std::unique_ptr<SourceMap> map(new SourceMap(std::move(pdb)));
  return std::ranges::equal(map->id, assembly.image().pdbId()) ? std::move(map) : nullptr;
} catch (const Error &) {
  return nullptr; // As under dotnet, a program runs without its line numbers.
}

std::unique_ptr<SourceMap> SourceMap::find(const Metadata &assembly, bool hasFile) try {
  std::filesystem::path file = std::filesystem::path(assembly.path()).replace_extension(".pdb");
  std::error_code ignored;
  if (hasFile && std::filesystem::is_regular_file(file, ignored))
    if (std::unique_ptr<SourceMap> map = read(assembly, readFile(file)))
      return map;
  return read(assembly, assembly.image().embeddedPdb());
} catch (const Error &) {
  return nullptr;
}

ByteReader SourceMap::blob(uint32_t offset) const {
  ByteReader heap(blobs, path, "the blob heap");
  heap.seek(offset);
  return {heap.take(heap.compressed()), path, "a blob"};
}

std::string_view SourceMap::documentName(uint32_t row) {
  constexpr size_t maxNameLength = 4096;
  if (auto known = names.find(row); known != names.end())
    return known->second;
  ByteReader table(documents, path, "the document table");
  table.seek(size_t{row - 1} * 2 * (blobWidth + guidWidth));
  ByteReader parts = blob(readIndex(table, blobWidth));
  char separator = parts.read<char>();
  std::string name;
  while (!parts.atEnd() && name.size() < maxNameLength) {
    name += asText(blob(parts.compressed()).rest());
    name.append(separator && !parts.atEnd() ? 1 : 0, separator);
  }
  // Stack traces keep a frame to a line.
  std::ranges::replace_if(name, [](char c) { return c == '\n' || c == '\0'; }, ' ');
  return names[row] = std::move(name);
}

std::vector<SequencePoint> SourceMap::decode(uint32_t methodRow) {
  ByteReader table(methods, path, "the method table");
  table.seek(size_t{methodRow - 1} * (documentWidth + blobWidth));
  uint32_t document = readIndex(table, documentWidth);
  ByteReader records = blob(readIndex(table, blobWidth));
  std::vector<SequencePoint> points;
  if (records.atEnd())
    return points;
  records.compressed(); // The locals' signature.
  document = document ? document : records.compressed();
  uint32_t offset = 0, line = 0;
  for (bool isFirst = true; !records.atEnd(); isFirst = false) {
    uint32_t advance = records.compressed();
    if (advance == 0 && !isFirst) {
      document = records.compressed();
      continue;
    }
    offset += advance;
    uint32_t lineSpan = records.compressed(), columnSpan = records.compressed();
    if (lineSpan == 0 && columnSpan == 0)
      continue; // Hidden.
    line += points.empty() ? records.compressed() : readSigned(records);
    records.compressed(); // The column.
    points.push_back({offset, line, documentName(document)});
  }
  return points;
}

std::vector<SequencePoint> SourceMap::pointsOf(uint32_t methodRow) try {
  return decode(methodRow);
} catch (const Error &) {
  return {};
}

} // namespace monocc

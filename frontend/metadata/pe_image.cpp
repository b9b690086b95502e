#include "frontend/metadata/pe_image.h"

#include <boost/beast/zlib/inflate_stream.hpp>

namespace monocc {
namespace {

constexpr size_t peOffsetField = 0x3C;
constexpr uint16_t pe32Magic = 0x10B, pe32PlusMagic = 0x20B;
constexpr size_t debugDirectoryIndex = 6, cliDirectoryIndex = 14;

struct FileHeader {
  uint16_t machine, sectionCount;
  uint32_t timestamp, symbolTable, symbolCount;
  uint16_t optionalHeaderSize, characteristics;
};

struct SectionHeader {
  uint64_t name;
  uint32_t virtualSize, rva, fileSize, fileOffset;
  uint32_t relocations, lineNumbers, counts, characteristics;
};

} // namespace

PeImage::PeImage(Bytes bytes, std::string path) : file(bytes), filePath(std::move(path)) {
  if (!asText(file).starts_with("MZ"))
    throw Error("{}: not a .NET assembly: {}", filePath, file.empty() ? "the file is empty" : "it has no PE header");
  ByteReader headers(file, filePath, "the PE header");
  headers.seek(peOffsetField);
  headers.seek(headers.read<uint32_t>());
  if (asText(headers.take(4)) != std::string_view("PE\0\0", 4))
    throw Error("{}: not a .NET assembly: it has no PE signature", filePath);
  auto header = headers.read<FileHeader>();

  ByteReader optional(headers.take(header.optionalHeaderSize), filePath, "the PE optional header");
  auto magic = optional.read<uint16_t>();
  if (magic != pe32Magic && magic != pe32PlusMagic)
    optional.fail("unknown magic number");
  size_t directories = magic == pe32Magic ? 96 : 112;
  optional.seek(directories + debugDirectoryIndex * sizeof(Directory));
  debugDirectory = optional.read<Directory>();
  optional.seek(directories + cliDirectoryIndex * sizeof(Directory));
  auto cliDirectory = optional.read<Directory>();
  if (cliDirectory.rva == 0)
    throw Error("{}: not a .NET assembly: it is a native PE file", filePath);

  for (unsigned i = 0; i < header.sectionCount; ++i) {
    auto section = headers.read<SectionHeader>();
    ByteReader contents(file, filePath, "a PE section");
    contents.seek(section.fileOffset);
    sections.push_back({section.rva, contents.take(section.fileSize)});
  }

  ByteReader cli = at(cliDirectory.rva, "the CLI header");
  cli.take(8); // Size and runtime version.
  metadataDirectory = cli.read<Directory>();
  cli.take(4); // Flags.
  entryPoint = cli.read<uint32_t>();
  resourceDirectory = cli.read<Directory>();
}

ByteReader PeImage::at(uint32_t rva, const char *part) const {
  for (const Section &section : sections)
    if (rva >= section.rva && rva - section.rva < section.contents.size())
      return {section.contents.subspan(rva - section.rva), filePath, part};
  throw Error("{}: corrupt: {} is at address {:#x}, outside every section", filePath, part, rva);
}

Bytes PeImage::debugData(uint32_t type) const {
  struct Entry {
    uint32_t flags, timestamp, version, type, size, rva, fileOffset;
  };
  for (uint32_t offset = 0; offset + sizeof(Entry) <= debugDirectory.size; offset += sizeof(Entry))
    if (auto entry = at(debugDirectory.rva + offset, "the debug directory").read<Entry>(); entry.type == type)
      return at(entry.rva, "the debug directory").take(entry.size);
  return {};
}

Bytes PeImage::pdbId() const {
  constexpr uint32_t codeView = 2;
  ByteReader data(debugData(codeView), filePath, "the debug directory");
  if (data.atEnd())
    return {};
  data.take(4); // The signature "RSDS".
  return data.take(16);
}

std::string PeImage::embeddedPdb() const {
  namespace zlib = boost::beast::zlib;
  constexpr uint32_t embeddedPortablePdb = 17;
  constexpr size_t bestCompression = 1032;
  ByteReader data(debugData(embeddedPortablePdb), filePath, "embedded PDB");
  if (data.atEnd())
    return {};
  data.take(4); // The signature "MPDB".
  auto size = data.read<uint32_t>();
  if (size > data.remaining() * bestCompression)
    data.fail("its size is more than its data can hold");

  std::string pdb(size, '\0');
  zlib::z_params stream{
      .next_in = data.rest().data(), .avail_in = data.remaining(), .next_out = pdb.data(), .avail_out = size};
  boost::system::error_code status;
  zlib::inflate_stream().write(stream, zlib::Flush::finish, status);
  if (stream.avail_out != 0)
    data.fail("it cannot be decompressed");
  return pdb;
}

Bytes PeImage::resource(uint32_t offset) const {
  ByteReader reader = at(resourceDirectory.rva, "an embedded resource");
  reader.seek(offset);
  return reader.take(reader.read<uint32_t>());
}

} // namespace monocc

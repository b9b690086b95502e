// Each part that is kept becomes a section of its own, at the address that it had, so no table needs to change.
#include "aot/data/assembly_images.h"

#include "frontend/metadata/method_body.h"
#include "frontend/support/text.h"

#include <llvm/Object/COFF.h>

namespace monocc {
namespace {

/// A method's clauses are aligned by their address, so a section is as aligned in the file as it is in the image.
constexpr uint32_t sectionAlignment = 16;

struct Part {
  uint32_t rva;
  Bytes bytes;
};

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

/// From the lowest address in the column to the end of what is at the highest. `sizeAt` gives that for its row.
void addExtent(std::vector<Part> &parts, const Metadata &metadata, Column column,
               const std::function<uint32_t(uint32_t)> &sizeAt) {
  uint32_t lowest = UINT32_MAX, highest = 0, lastRow = 0;
  for (uint32_t row : metadata.rows(column.table)) {
    uint32_t rva = metadata.number(column, row);
    lowest = rva ? std::min(lowest, rva) : lowest;
    if (rva > highest)
      highest = rva, lastRow = row;
  }
  if (lastRow == 0)
    return;
  ByteReader section = metadata.dataAt(lowest, "the IL or a field's data");
  uint32_t before = highest - lowest;
  section.take(before);
  parts.push_back(
      {lowest, {section.rest().data() - before, before + std::min<size_t>(sizeAt(lastRow), section.remaining())}});
}

std::string imageOf(const Metadata &metadata, std::vector<Part> parts) {
  namespace pe = llvm::object;
  constexpr uint32_t cliHeaderSize = 72, firstAddress = 0x4000'0000; // Above any of the original's.
  Bytes tables = metadata.image().metadata(), resources = resourcesOf(metadata);
  auto tablesSize = static_cast<uint32_t>(tables.size()), resourcesSize = static_cast<uint32_t>(resources.size());
  uint32_t tablesStart = firstAddress + cliHeaderSize;
  std::string contents;
  append(contents, std::array<uint32_t, cliHeaderSize / 4>{cliHeaderSize, 0, tablesStart, tablesSize, 0,
                                                           metadata.image().entryPointToken(), tablesStart + tablesSize,
                                                           resourcesSize});
  parts.push_back({firstAddress, asBytes(contents.append(asText(tables)).append(asText(resources)))});

  pe::dos_header dos{.Magic = {'M', 'Z'}};
  dos.AddressOfNewExeHeader = sizeof dos;
  pe::pe32_header optional{};
  optional.Magic = llvm::COFF::PE32Header::PE32;
  std::array<pe::data_directory, llvm::COFF::NUM_DATA_DIRECTORIES + 1> directories{};
  directories[llvm::COFF::CLR_RUNTIME_HEADER].RelativeVirtualAddress = firstAddress;
  directories[llvm::COFF::CLR_RUNTIME_HEADER].Size = cliHeaderSize;
  pe::coff_file_header file{};
  file.NumberOfSections = parts.size();
  file.SizeOfOptionalHeader = sizeof optional + sizeof directories;

  std::string image;
  append(image, dos);
  append(image, llvm::COFF::PEMagic);
  append(image, file);
  append(image, optional);
  append(image, directories);
  size_t header = image.size();
  image.resize(header + parts.size() * sizeof(pe::coff_section));
  for (const Part &part : parts) {
    image.resize(alignUp(image.size(), sectionAlignment) + part.rva % sectionAlignment);
    pe::coff_section section{};
    section.VirtualAddress = part.rva;
    section.PointerToRawData = image.size();
    section.SizeOfRawData = part.bytes.size();
    std::memcpy(&image[std::exchange(header, header + sizeof section)], &section, sizeof section);
    image += asText(part.bytes);
  }
  return image;
}

} // namespace

std::string withoutCode(const Metadata &metadata) {
  std::string image = imageOf(metadata, {});
  // An address now says only that the method had IL, and equal ones compress better.
  Metadata copy(asBytes(image), metadata.path());
  for (uint32_t row : copy.rows(Table::MethodDef))
    if (uint32_t hadIl = copy.number(col::methodRva, row) != 0)
      std::memcpy(const_cast<uint8_t *>(copy.cell(col::methodRva, row).data()), &hadIl, sizeof hadIl);
  return image;
}

std::string withoutNativeCode(const Metadata &metadata) {
  // A field's data is a number, or else a struct with a stated size.
  uint32_t largestField = sizeof(uint64_t);
  for (uint32_t row : metadata.rows(Table::ClassLayout))
    largestField = std::max(largestField, metadata.number(col::layoutSize, row));

  std::vector<Part> parts;
  addExtent(parts, metadata, col::methodRva, [&](uint32_t row) { return readMethodBody(metadata, row).size; });
  addExtent(parts, metadata, col::fieldRva, [&](uint32_t) { return largestField; });
  // Where the two overlap, a field's data must not be cut short by the end of the other.
  std::ranges::sort(parts, std::greater(), [](const Part &part) { return part.rva + part.bytes.size(); });
  return imageOf(metadata, std::move(parts));
}

} // namespace monocc

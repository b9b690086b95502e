#pragma once

#include "frontend/metadata/byte_reader.h"

#include <vector>

namespace monocc {

/// The PE container of an assembly (ECMA-335 II.25). ReadyToRun code and the machine field are ignored.
class PeImage {
public:
  /// The bytes must outlive the image.
  PeImage(Bytes bytes, std::string path);
  /// One with nothing in it.
  explicit PeImage(std::string path) : filePath(std::move(path)) {}

  const std::string &path() const { return filePath; }
  Bytes bytes() const { return file; }
  uint32_t entryPointToken() const { return entryPoint; }

  /// A reader from the address to the end of its section.
  ByteReader at(uint32_t rva, const char *part) const;
  Bytes metadata() const { return at(metadataDirectory.rva, "the metadata").take(metadataDirectory.size); }
  Bytes resource(uint32_t offset) const;
  /// The GUID of the PDB that was made with the image; empty if none was.
  Bytes pdbId() const;
  /// The portable PDB that is within the image, decompressed; empty if it has none.
  std::string embeddedPdb() const;

private:
  struct Directory {
    uint32_t rva, size;
  };
  struct Section {
    uint32_t rva;
    Bytes contents;
  };

  /// The data of the debug directory's entry of that type; empty if it has none.
  Bytes debugData(uint32_t type) const;

  Bytes file;
  std::string filePath;
  std::vector<Section> sections;
  Directory metadataDirectory{}, resourceDirectory{}, debugDirectory{};
  uint32_t entryPoint = 0;
};

} // namespace monocc

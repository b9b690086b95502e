#pragma once

#include "frontend/metadata/metadata.h"

#include <map>
#include <memory>

namespace monocc {

struct SequencePoint {
  uint32_t ilOffset, line;
  std::string_view file;
};

/// Where an assembly's IL came from, by the portable PDB beside it.
class SourceMap {
public:
  /// Null unless there is such a file, it is readable, and it was made with this build of the assembly.
  static std::unique_ptr<SourceMap> find(const Metadata &assembly);

  /// By offset, without the hidden ones. Empty if that part of the file is damaged.
  std::vector<SequencePoint> pointsOf(uint32_t methodRow);
  Bytes bytes() const { return file.bytes(); }

private:
  explicit SourceMap(const std::filesystem::path &path);

  ByteReader blob(uint32_t offset) const;
  std::string_view documentName(uint32_t row);
  std::vector<SequencePoint> decode(uint32_t methodRow);

  std::string path;
  MappedFile file;
  Bytes id, blobs, documents, methods;
  size_t blobWidth = 2, guidWidth = 2, documentWidth = 2;
  std::map<uint32_t, std::string> names;
};

} // namespace monocc

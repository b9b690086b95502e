#pragma once

#include "frontend/metadata/metadata.h"

#include <map>
#include <memory>

namespace monocc {

struct SequencePoint {
  uint32_t ilOffset, line;
  std::string_view file;
};

/// Where an assembly's IL came from, by its portable PDB.
class SourceMap {
public:
  /// From the PDB beside the assembly's file, or else from the one within it. Null if neither will do.
  static std::unique_ptr<SourceMap> find(const Metadata &assembly, bool hasFile = true);
  /// Null unless the PDB is readable, and was made with this build of the assembly.
  static std::unique_ptr<SourceMap> read(const Metadata &assembly, std::string pdb);

  /// By offset, without the hidden ones. Empty if that part of the file is damaged.
  std::vector<SequencePoint> pointsOf(uint32_t methodRow);
  Bytes bytes() const { return asBytes(contents); }

private:
  explicit SourceMap(std::string pdb);

  ByteReader blob(uint32_t offset) const;
  std::string_view documentName(uint32_t row);
  std::vector<SequencePoint> decode(uint32_t methodRow);

  std::string contents;
  Bytes id, blobs, documents, methods;
  size_t blobWidth = 2, guidWidth = 2, documentWidth = 2;
  std::map<uint32_t, std::string> names;
};

} // namespace monocc

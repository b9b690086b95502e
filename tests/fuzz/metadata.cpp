// The input is an assembly. The disassembler reads most of it, and the rest is read here.
#include "frontend/metadata/disassembler.h"
#include "frontend/metadata/string_resources.h"
#include "tests/fuzz/harness.h"

using namespace monocc;

namespace {

void readAttributes(const Metadata &metadata) {
  for (uint32_t row : metadata.rows(Table::CustomAttribute))
    metadata.attribute(metadata.token(col::attributeOwner, row), {"System", "ThreadStaticAttribute"});
}

void readIdentity(const Metadata &metadata) {
  metadata.image().pdbId();
  metadata.guid(col::moduleId, 1);
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) try {
  Metadata metadata({data, size}, "input.dll");
  readIdentity(metadata);
  readAttributes(metadata);
  readStringResources(metadata);
  disassemble(metadata);
  return 0;
} catch (const Error &) {
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  return fuzz::mutateFile(data, size, maxSize, random);
}

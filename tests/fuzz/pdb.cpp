// The input is a portable PDB.
#include "frontend/metadata/local_scopes.h"
#include "tests/fuzz/harness.h"

using namespace monocc;

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) try {
  constexpr uint32_t methodsToRead = 32;
  static const TemporaryFolder folder;
  static std::string image = readFile(fuzz::companion("hello.dll"));
  static const Metadata assembly(asBytes(image), folder.path() / "input.dll");

  for (uint32_t row = 1; row <= methodsToRead; row += 4)
    readLocalScopes({data, size}, row);

  // A PDB is read only if it has the assembly's id, so the assembly takes that of the input.
  Bytes wanted = assembly.image().pdbId();
  Bytes id = ByteReader(readStreams({data, size}, "input.pdb")["#Pdb"], "input.pdb", "id").take(wanted.size());
  std::ranges::copy(id, image.begin() + (wanted.data() - asBytes(image).data()));

  replaceFile(folder.path() / "input.pdb", asText({data, size}));
  if (std::unique_ptr<SourceMap> map = SourceMap::find(assembly))
    for (uint32_t row = 1; row <= methodsToRead; ++row)
      map->pointsOf(row);
  return 0;
} catch (const Error &) {
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  return fuzz::mutateFile(data, size, maxSize, random);
}

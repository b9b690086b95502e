// Writes a copy of CoreLib in which everything is public, for the C# compiler to compile runtime/managed against.
// The copy is never run or shipped: monocc binds those references to the user's own CoreLib by name.
#include "frontend/metadata/metadata.h"

#include <cstdio>

using namespace monocc;

namespace {

void expose(const char *from, const char *to) {
  std::string copy = readFile(from);
  Metadata metadata(asBytes(copy), from);
  auto setAccess = [&](Column flags, uint32_t row, uint32_t access) {
    char &low = copy[metadata.cell(flags, row).data() - asBytes(copy).data()];
    low = static_cast<char>((low & ~MethodFlags::accessMask) | access);
  };
  for (uint32_t row : metadata.rows(Table::TypeDef)) {
    bool isNested = (metadata.number(col::typeFlags, row) & TypeFlags::visibilityMask) > TypeFlags::publicType;
    setAccess(col::typeFlags, row, isNested ? TypeFlags::nestedPublic : TypeFlags::publicType);
  }
  for (uint32_t row : metadata.rows(Table::Field))
    setAccess(col::fieldFlags, row, FieldFlags::publicField);
  for (uint32_t row : metadata.rows(Table::MethodDef))
    setAccess(col::methodFlags, row, MethodFlags::publicMethod);
  replaceFile(to, copy);
}

} // namespace

int main(int argc, char **argv) try {
  if (argc != 3)
    throw Error("usage: expose-corelib CORELIB OUTPUT");
  expose(argv[1], argv[2]);
} catch (const std::exception &error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}

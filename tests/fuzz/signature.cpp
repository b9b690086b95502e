// The input is a signature, of a field or a method, whose tokens name CoreLib's types.
#include "tests/fuzz/harness.h"

using namespace monocc;

namespace {

void load(Type *type) {
  type->name();
  if (!type->isOpen)
    type->storage();
  type->interfaces();
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) try {
  TypeSystem &types = fuzz::World::current().types;
  Type *arguments[] = {types.primitive(ElementType::I4), types.primitive(ElementType::String)};
  GenericContext context{arguments, arguments};
  ByteReader blob({data, size}, "input", "signature");
  if (constexpr uint8_t fieldHeader = 6; blob.peek() == fieldHeader) {
    load(types.coreLib().fieldType(blob, context));
  } else {
    Signature signature = types.coreLib().signature(blob, context);
    load(signature.result);
    std::ranges::for_each(signature.parameters, load);
  }
  return 0;
} catch (const Error &) {
  return 0;
}

// The input is an assembly. Two bytes of its DOS header, which nothing else reads, choose one method. That is imported
// and verified, and its class is loaded as a build would load it.
#include "frontend/metadata/method_body.h"
#include "frontend/types/dispatch.h"
#include "tests/fuzz/harness.h"

using namespace monocc;

namespace {

constexpr size_t selectorOffset = 2;

uint32_t selectedRow(const Metadata &metadata) {
  ByteReader header(metadata.image().bytes(), "input.dll", "the DOS header");
  header.seek(selectorOffset);
  return 1 + header.read<uint16_t>() % std::max(metadata.rowCount(Table::MethodDef), 1U);
}

Method *instantiate(MethodDefinition &definition, Type *argument) {
  constexpr uint32_t maxArguments = 64;
  TypeSystem &types = argument->system;
  std::vector ownerArguments(definition.owner.genericParameters.size(), argument);
  std::vector arguments(std::min(definition.formalSignature().genericCount, maxArguments), argument);
  return types.method(types.instantiate(definition.owner, ownerArguments), definition, arguments);
}

void loadClass(Type *type) {
  type->layout();
  if (type->isInterface())
    return;
  vtableOf(type);
  finalizerOf(type);
  for (Type *interface : type->interfaces())
    for (MethodDefinition *declared : interface->definition->methods())
      if (declared->isVirtual() && declared->formalSignature().genericCount == 0)
        resolveVirtual(type, type->system.method(interface, *declared));
}

/// The header and the code of the chosen method, and what follows them, which may be its exception clauses.
Bytes selectedBody(Bytes file) try {
  constexpr size_t headerAndClauses = 40;
  Metadata metadata(file, "input.dll");
  uint32_t row = selectedRow(metadata);
  Bytes rest = metadata.image().at(metadata.number(col::methodRva, row), "a method body").rest();
  return rest.first(std::min(rest.size(), readMethodBody(metadata, row).codeSize + headerAndClauses));
} catch (const Error &) {
  return {};
}

} // namespace

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) try {
  fuzz::World &world = fuzz::World::current();
  Bytes file = world.files.emplace_back(data, data + size);
  Assembly &assembly = world.inputs.emplace_back(world.types, file, "input.dll", /*inFramework=*/false);
  uint32_t row = selectedRow(assembly.metadata);
  Method *method = instantiate(assembly.methodDefinition(row),
                               world.types.primitive(row % 2 ? ElementType::I4 : ElementType::String));
  if (!method->definition->isAbstract())
    ir::print(world.provider.bodyOf(method));
  method->traceName();
  loadClass(method->owner);
  return 0;
} catch (const Error &) {
  return 0;
}

extern "C" size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t maxSize, unsigned seed) {
  std::minstd_rand random(seed);
  if (size > selectorOffset && random() % 16 == 0) {
    data[selectorOffset] = random();
    return size;
  }
  Bytes body = random() % 2 ? selectedBody({data, size}) : Bytes();
  if (body.empty())
    return fuzz::mutateFile(data, size, maxSize, random);
  fuzz::mutateInPlace({data + (body.data() - data), body.size()}, random);
  return size;
}

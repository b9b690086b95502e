#include "jit/memory/partial_records.h"

#include "frontend/ir/symbol_codec.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/native_layout.h"
#include "image/dispatch_tables.h"

#include <atomic>

extern "C" void monocc_dispatch(); // NOLINT(readability-identifier-naming): the runtime's.

namespace monocc {
namespace {

using namespace runtime;
using Kind = ir::Symbol::Kind;

struct {
  DispatchTable header;
  DispatchEntry end;
} emptyDispatchTable;

/// Other threads may be reading the record.
template <class T> void publish(T &member, T value) { std::atomic_ref(member).store(value, std::memory_order_release); }

void **slotsOf(TypeRecord *record) { return reinterpret_cast<void **>(record + 1); }

} // namespace

void PartialRecords::prepareFor(const ir::Function &body) {
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    if (instruction.allocates())
      prepareToAllocate(instruction.symbol.type());
    else if (instruction.symbol.kind() == Kind::Key)
      prepareToCall(instruction.symbol.method());
  });
}

void PartialRecords::prepareToAllocate(Type *type) {
  auto *record =
      static_cast<TypeRecord *>(image.addressOf(ir::Symbol::record(type->isNullable() ? type->arguments[0] : type)));
  if (!record->isConstructed)
    complete(record);
}

void PartialRecords::complete(TypeRecord *record) {
  if (!(record->auxiliaryFlags & TypeRecord::IsPartial))
    return;
  Type *type = image.symbolAt(record).type();
  TypeUse use = everyUseOf(type);
  if (use.runsStaticConstructor)
    publish(record->classState, static_cast<ClassState *>(image.addressOf({Kind::ClassState, type})));
  if (use.isMarshalled)
    publish(record->marshaller, codeOf(marshallerFor(type)));

  for (void **slot = slotsOf(record); Method *target : use.slots)
    if (void *&entry = *slot++; !entry)
      publish(entry, codeOf(target));
  if (use.isConstructed && !record->dispatch)
    publish(record->dispatch, &emptyDispatchTable.header);
  if (Method *constructor = use.canBeActivated ? type->defaultConstructor() : nullptr)
    publish(record->constructor, codeOf(entryForObjects(constructor)));

  if (use.describesFields && !record->fields)
    publish(record->fields, image.fieldRecordsOf(type));
  else if (use.isConstructed && type->isDelegate())
    publish(record->multicastThunk, codeOf(type->method("Invoke")->as(Method::Role::DelegateMulticast)));
  else if (Method *finalizer = use.isConstructed ? finalizerOf(type) : nullptr)
    publish(record->finalizer, codeOf(finalizer));

  publish(record->isConstructed, static_cast<uint8_t>(use.isConstructed));
  publish(record->auxiliaryFlags, record->auxiliaryFlags & ~TypeRecord::IsPartial);
}

std::vector<TypeRecord *> PartialRecords::receiversOf(TypeDefinition &definition) {
  if (hierarchies.empty())
    for (const reflection::HierarchyEntry &entry : entries)
      hierarchies.emplace(entry.definition, entry.receivers);

  std::vector<TypeRecord *> receivers;
  if (auto found = hierarchies.find(compiled.find(encodeSymbol({Kind::Definition, definition.openType()})));
      found != hierarchies.end())
    for (TypeRecord *const *receiver = found->second; *receiver; ++receiver)
      receivers.push_back(*receiver);
  return receivers;
}

void PartialRecords::prepareToCall(Method *declared) {
  TypeDefinition &owner = *declared->owner->definition;
  if (owner.assembly.isTransient || preparedCalls.contains(declared))
    return;
  auto targetIn = [&](Type *receiver, Method *method) {
    Method *target = resolveVirtual(receiver, method);
    return target ? codeOf(entryForObjects(target)) : nullptr;
  };

  if (!isDispatchedByKey(declared)) {
    for (TypeRecord *receiver : receiversOf(owner))
      if (void *&slot = slotsOf(receiver)[vtableSlot(declared)]; !slot)
        publish(slot, targetIn(image.symbolAt(receiver).type(), declared));
  } else if (!compiled.find(encodeSymbol({Kind::Key, declared}))) {
    // A shortcut leads straight to a method if the calls that the build saw all agreed on it. This one may not.
    void *dispatch = reinterpret_cast<void *>(monocc_dispatch);
    for (TypeRecord *receiver : receiversOf(owner)) {
      void *&shortcut = *reinterpret_cast<void **>(reinterpret_cast<char *>(receiver) + interfaceSlotOffset(declared));
      if (shortcut == dispatch)
        continue;
      if (Type *type = image.symbolAt(receiver).type();
          isAssignable(type, declared->owner) && shortcut != targetIn(type, declared))
        publish(shortcut, dispatch);
    }
  }
  preparedCalls.insert(declared);
}

} // namespace monocc

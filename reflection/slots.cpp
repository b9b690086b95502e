#include "reflection/slots.h"

#include "frontend/types/dispatch.h"
#include "frontend/types/type_system.h"

namespace monocc::reflection {
namespace {

struct Slots {
  std::vector<MethodDefinition *> methods;
  std::vector<uint32_t> ofVtableSlot;
};

const Slots &tableOf(TypeDefinition &definition) {
  static auto &tables = *new std::unordered_map<const TypeDefinition *, Slots>;
  if (auto known = tables.find(&definition); known != tables.end())
    return known->second;
  Type *type = definition.openType();
  Slots slots = type->base() ? tableOf(*type->base()->definition) : Slots();
  size_t inherited = slots.ofVtableSlot.size();
  if (!type->isInterface())
    slots.ofVtableSlot.resize(vtableOf(type).size());
  for (MethodDefinition *method : definition.methods()) {
    if (!method->isVirtual())
      continue;
    std::optional<uint32_t> slot = type->isInterface() ? std::nullopt : method->slot;
    if (slot && *slot < inherited) {
      slots.methods[slots.ofVtableSlot[*slot]] = method;
      continue;
    }
    if (slot)
      slots.ofVtableSlot[*slot] = slots.methods.size();
    slots.methods.push_back(method);
  }
  return tables[&definition] = std::move(slots);
}

} // namespace

const std::vector<MethodDefinition *> &slotsOf(Type *type) {
  return tableOf(*(type->isNamed() ? type : type->system.core("System", "Array"))->definition).methods;
}

std::optional<uint32_t> slotOf(MethodDefinition &method) {
  if (!method.isVirtual())
    return std::nullopt;
  const std::vector<MethodDefinition *> &methods = tableOf(method.owner).methods;
  return std::ranges::find(methods, &method) - methods.begin();
}

} // namespace monocc::reflection

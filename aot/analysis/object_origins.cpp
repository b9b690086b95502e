// The search runs backwards from a use: through locals, fields and statics, into the methods whose results it meets,
// and from a parameter to the call that it came in by, or else to every caller. Searches share nothing, so an answer
// does not depend on which were made before it.
#include "aot/analysis/object_origins.h"

#include "monocc/facts/indirect_calls.h"

#include <llvm/ADT/STLExtras.h>

#include <set>

namespace monocc {

using ir::Op;

class ObjectOrigins::Search {
public:
  explicit Search(const ObjectOrigins &program) : program(program) {}

  /// A method, with the call that the search entered it by.
  struct Frame {
    const ir::Function &body;
    const ir::Instruction *call = nullptr;
    const Frame *caller = nullptr;
    const ir::Instruction *receiver = nullptr; ///< The allocation for which a virtual call chose this method.
  };

  bool isTooLong() const { return steps > maxSteps; }

  Allocations from(const Frame &frame, ir::ValueId id) {
    Trail trail;
    follow(frame, id, trail);
    return std::move(trail.found);
  }

private:
  static constexpr unsigned maxSteps = 300;

  struct Trail {
    Allocations found;
    std::set<std::pair<const ir::Instruction *, const ir::Instruction *>> visited; ///< With the frame's call.

    void add(const ir::Instruction *allocation) {
      if (!llvm::is_contained(found, allocation))
        found.push_back(allocation);
    }
  };

  template <class Map> static const typename Map::mapped_type &lookUp(const Map &map, typename Map::key_type key) {
    static const typename Map::mapped_type none{};
    auto entry = map.find(key);
    return entry == map.end() ? none : entry->second;
  }

  void follow(const Frame &frame, ir::ValueId id, Trail &trail) {
    const ir::Instruction &value = frame.body[id];
    if (value.kind != ir::Kind::Object || value.op == Op::Constant || ++steps > maxSteps ||
        !trail.visited.insert({&value, frame.call}).second)
      return;
    if (const ir::Instruction *only = lookUp(program.soleAllocations, staticTypeOf(frame.body, id)))
      return trail.add(only);

    switch (value.op) {
    case Op::NewObject:
    case Op::NewArray:
    case Op::Box: return trail.add(&value);
    case Op::LoadLocal: return followLocal(frame, value.local(), trail);
    case Op::Call:
      if (!program.provider.isLeftToJit(value.symbol.method()))
        followResult({program.provider.bodyOf(value.symbol.method()), &value, &frame}, trail);
      return;
    case Op::CallVirtual:
      for (const ir::Instruction *receiver : from(frame, value.operands[0]))
        if (Method *target = program.resolve(receiver->symbol.type(), value.symbol.method());
            target && !program.provider.isLeftToJit(target))
          followResult({program.provider.bodyOf(target), &value, &frame, receiver}, trail);
      return;
    case Op::Load:
      if (std::optional<Place> place = placeOf(frame.body, value))
        for (auto [body, store] : lookUp(program.stores, *place))
          follow({*body}, store->operands[1], trail);
      return;
    default: return;
    }
  }

  void followResult(const Frame &callee, Trail &trail) {
    for (const ir::Block &block : callee.body.blocks)
      if (const ir::Instruction &last = callee.body.terminatorOf(block);
          last.op == Op::Return && !last.operands.empty())
        follow(callee, last.operands[0], trail);
  }

  void followLocal(const Frame &frame, int64_t local, Trail &trail) {
    for (ir::ValueId assigned : lookUp(program.assignments, {&frame.body, local}))
      follow(frame, assigned, trail);
    if (local >= std::ssize(frame.body.method->flatSignature().parameters))
      return;
    auto followArgument = [&](const Frame &caller, const ir::Instruction &call) {
      if (local < std::ssize(call.operands))
        follow(caller, call.operands[local], trail);
    };
    if (frame.receiver && local == 0)
      trail.add(frame.receiver);
    else if (frame.call)
      followArgument(*frame.caller, *frame.call);
    else
      for (auto [body, call] : lookUp(program.callers, frame.body.method))
        followArgument({*body}, *call);
  }

  const ObjectOrigins &program;
  unsigned steps = 0;
};

ObjectOrigins::ObjectOrigins(BodyProvider &provider, std::span<Method *const> program, Resolver resolve)
    : provider(provider), resolve(std::move(resolve)) {
  for (Method *method : program) {
    const ir::Function &body = provider.bodyOf(method);
    auto isReference = [&](ir::ValueId id) { return body[id].kind == ir::Kind::Object && body[id].op != Op::Constant; };
    body.forEachInstruction([&](const ir::Instruction &instruction) {
      if (instruction.op == Op::NewObject || instruction.op == Op::NewArray)
        noteAllocation(instruction);
      if (std::ranges::none_of(instruction.operands, isReference))
        return;
      if (instruction.op == Op::Call || instruction.op == Op::CallVirtual)
        callers[instruction.symbol.method()].push_back({&body, &instruction});
      else if (instruction.op == Op::StoreLocal)
        assignments[{&body, instruction.local()}].push_back(instruction.operands[0]);
      else if (std::optional<Place> place = instruction.op == Op::Store ? placeOf(body, instruction) : std::nullopt)
        stores[*place].push_back({&body, &instruction});
    });
  }
}

void ObjectOrigins::noteAllocation(const ir::Instruction &allocation) {
  // For a delegate it is the allocation that says which method it has.
  Type *type = allocation.symbol.type();
  if (type->isDelegate() || !soleAllocations.try_emplace(type, &allocation).second)
    return;
  for (Type *ancestor = type->base(); ancestor; ancestor = ancestor->base())
    soleAllocations[ancestor] = nullptr;
}

std::optional<ObjectOrigins::Place> ObjectOrigins::placeOf(const ir::Function &body, const ir::Instruction &access) {
  const ir::Instruction &address = body[access.operands[0]];
  if (address.op == Op::FieldAddress)
    return Place{access.type, address.offset()};
  if (address.op == Op::ElementAddress) {
    // `stelem.ref` does not name the element's type.
    const ir::Instruction &array = body[address.operands[0]];
    Type *type = array.op == Op::NewArray ? array.symbol.type() : staticTypeOf(body, address.operands[0]);
    return Place{type && type->isArray() ? type->element : access.type, -1};
  }
  if (address.op == Op::Address && address.symbol.kind() == ir::Symbol::Kind::Static)
    return Place{address.symbol.field(), address.offset()};
  return std::nullopt;
}

ObjectOrigins::Allocations ObjectOrigins::allocationsOf(const ir::Function &body, ir::ValueId reference) const {
  Search search(*this);
  Allocations found = search.from({body}, reference);
  return search.isTooLong() ? Allocations() : found;
}

} // namespace monocc

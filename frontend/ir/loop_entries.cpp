#include "frontend/ir/loop_entries.h"

#include "contract/object_layout.h"
#include "frontend/types/type_system.h"

namespace monocc::ir {
namespace {

bool namesLocal(const Instruction &instruction) { return std::holds_alternative<LocalIndex>(instruction.immediate); }

/// Where control can go from the block, by a branch or by an exception.
std::vector<BlockId> successorsOf(const Function &body, const Block &block) {
  std::vector<BlockId> next = body.terminatorOf(block).targets;
  for (ClauseId clause = block.guard; clause != noClause; clause = body.clauses[clause].next)
    next.push_back(body.clauses[clause].handler);
  return next;
}

/// A `finally` may be running for an exception, which is in no local and so cannot be handed over.
std::vector<bool> blocksOfCleanups(const Function &body) {
  std::vector<bool> isInCleanup(body.blocks.size());
  if (!body.contains(Op::ResumeUnwind))
    return isInCleanup;
  std::vector<std::vector<BlockId>> predecessors(body.blocks.size());
  for (BlockId id = 0; id < body.blocks.size(); ++id)
    for (BlockId next : successorsOf(body, body.blocks[id]))
      predecessors[next].push_back(id);

  std::vector<BlockId> seenFrom(body.blocks.size(), body.blocks.size());
  for (BlockId last = 0; last < body.blocks.size(); ++last) {
    const Instruction &end = body.terminatorOf(body.blocks[last]);
    if (end.op != Op::ResumeUnwind)
      continue;
    for (std::vector<BlockId> pending{last}; !pending.empty();) {
      BlockId id = pending.back();
      pending.pop_back();
      isInCleanup[id] = true;
      if (std::exchange(seenFrom[id], last) != last && id != body.clauses[end.resumedClause()].handler)
        pending.insert(pending.end(), predecessors[id].begin(), predecessors[id].end());
    }
  }
  return isInCleanup;
}

bool canHoldAddress(Type *type) { return type->isByRef() || type->isPointer() || type->isByRefLike(); }

/// Whether the callee is done with the byref when it returns. Only the class library is trusted to keep C#'s rules.
bool onlyBorrows(const Instruction &call, size_t argument) {
  Method *callee = call.symbol.method();
  const std::vector<Type *> &parameters = call.signature->parameters;
  if (callee->isUserCode() || !parameters[argument]->isByRef())
    return false;
  if (argument == 0 && !callee->isStatic() &&
      (callee->owner->is("System", "Span`1") || callee->owner->is("System", "ReadOnlySpan`1")))
    return true;
  for (size_t other = 0; other < parameters.size(); ++other)
    if (other != argument && parameters[other]->isByRef() && canHoldAddress(parameters[other]->element))
      return false;
  return !canHoldAddress(call.signature->result);
}

/// The locals whose address may have been kept. They must stay in the quick code's frame, while the others are copied.
std::vector<bool> exposedLocals(const Function &body) {
  std::vector<bool> isExposed(body.locals.size());
  body.forEachInstruction([&](const Instruction &user) {
    for (size_t index = 0; index < user.operands.size(); ++index) {
      const Instruction *address = &body[user.operands[index]];
      while (address->op == Op::FieldAddress)
        address = &body[address->operands[0]];
      bool isAccess = index == 0 && (user.op == Op::Load || user.op == Op::Store || user.op == Op::FieldAddress ||
                                     user.op == Op::CheckNull);
      if (address->op == Op::LocalAddress && !isAccess && !(user.op == Op::Call && onlyBorrows(user, index)))
        isExposed[address->local()] = true;
    }
  });
  return isExposed;
}

class EntryBuilder {
public:
  EntryBuilder(const Function &body, Method *entry)
      : body(body), isExposed(exposedLocals(body)), pointer(entry->signature().parameters[0]),
        result{.method = entry,
               .locals = {{pointer, "locals"}},
               .instructions = body.instructions,
               .blocks = {{}},
               .clauses = body.clauses} {}

  Function build(BlockId head) {
    std::vector<bool> isUsed(body.locals.size());
    body.forEachInstruction([&](const Instruction &instruction) {
      if (namesLocal(instruction))
        isUsed[instruction.local()] = true;
    });
    for (uint32_t index = 0; index < body.locals.size(); ++index) {
      result.locals.push_back(isExposed[index] ? Local{pointer} : body.locals[index]);
      result.locals.back().zeroed = false;
      if (isUsed[index])
        takeOver(index);
    }
    add({.op = Op::Jump, .targets = {head + 1}});

    // The new first block and the new first local move the others up by one.
    for (Clause &clause : result.clauses)
      ++clause.handler, ++clause.filter;
    for (const Block &block : body.blocks) {
      result.blocks.push_back({{}, block.guard, block.filter});
      for (ValueId id : block.instructions)
        copy(id);
    }
    return std::move(result);
  }

private:
  ValueId add(Instruction instruction) {
    result.instructions.push_back(std::move(instruction));
    return result.blocks.back().instructions.emplace_back(result.instructions.size() - 1);
  }

  ValueId pointerIn(uint32_t local) {
    return add({.op = Op::LoadLocal, .kind = Kind::Pointer, .immediate = LocalIndex{local}});
  }

  void takeOver(uint32_t index) {
    ValueId item = add({.op = Op::FieldAddress,
                        .kind = Kind::Pointer,
                        .operands = {pointerIn(0)},
                        .immediate = ByteOffset{int64_t{index} * pointerSize}});
    ValueId value = add({.op = Op::Load, .kind = Kind::Pointer, .operands = {item}, .type = pointer});
    if (Type *type = body.locals[index].type; !isExposed[index])
      value = add({.op = Op::Load, .kind = kindOf(type), .operands = {value}, .type = type});
    add({.op = Op::StoreLocal, .operands = {value}, .immediate = LocalIndex{index + 1}});
  }

  void copy(ValueId id) {
    Instruction &instruction = result.instructions[id];
    for (BlockId &target : instruction.targets)
      ++target;
    if (namesLocal(instruction)) {
      uint32_t index = instruction.local();
      instruction.immediate = LocalIndex{index + 1};
      if (isExposed[index] && instruction.op == Op::LocalAddress) {
        instruction.op = Op::LoadLocal;
      } else if (isExposed[index]) {
        instruction.op = instruction.op == Op::LoadLocal ? Op::Load : Op::Store;
        instruction.type = body.locals[index].type;
        instruction.immediate = {};
        instruction.operands.insert(instruction.operands.begin(), pointerIn(index + 1));
      }
    }
    result.blocks.back().instructions.push_back(id);
  }

  const Function &body;
  std::vector<bool> isExposed;
  Type *pointer;
  Function result;
};

} // namespace

std::vector<BlockId> enterableLoops(const Function &body) {
  if (body.method->role != Method::Role::Declared)
    return {};
  std::vector<BlockId> heads = body.loopHeads();
  if (heads.empty())
    return heads;
  std::erase_if(heads, [isInCleanup = blocksOfCleanups(body)](BlockId head) { return isInCleanup[head]; });
  heads.resize(std::min<size_t>(heads.size(), Method::maxLoopEntries));
  return heads;
}

Function loopEntryBody(const Function &body, Method *entry) {
  return EntryBuilder(body, entry).build(enterableLoops(body).at(entry->loopIndex()));
}

} // namespace monocc::ir

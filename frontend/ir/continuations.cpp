#include "frontend/ir/continuations.h"

#include "contract/object_layout.h"
#include "frontend/support/text.h"
#include "frontend/types/type_system.h"

namespace monocc::ir {
namespace {

bool namesLocal(const Instruction &instruction) { return std::holds_alternative<LocalIndex>(instruction.immediate); }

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

std::vector<bool> reachableFrom(const Function &body, BlockId start) {
  std::vector<bool> isReached(body.blocks.size());
  for (std::vector<BlockId> pending{start}; !pending.empty();) {
    BlockId id = pending.back();
    pending.pop_back();
    if (!isReached[id])
      std::ranges::copy(successorsOf(body, body.blocks[id]), std::back_inserter(pending));
    isReached[id] = true;
  }
  return isReached;
}

class ContinuationBuilder {
public:
  ContinuationBuilder(const Function &body, Method *continuation)
      : body(body), handovers(body), pointer(continuation->signature().parameters[0]),
        result{{.method = continuation, .locals = {{pointer, "locals"}}, .clauses = body.clauses},
               {body.instructions.begin(), body.instructions.end()},
               std::vector<Draft::Block>(1)} {}

  Draft build(BlockId start) {
    for (uint32_t index = 0; index < body.locals.size(); ++index) {
      result.locals.push_back(handovers.isExposed(index) ? Local{pointer} : body.locals[index]);
      result.locals.back().zeroed = false;
    }
    for (Handover::Item item : handovers.at(start).items)
      takeOver(item);
    add({.op = Op::Jump, .targets = {start + 1}});

    // The new first block and the new first local move the others up by one.
    for (Clause &clause : result.clauses)
      ++clause.handler, ++clause.filter;
    std::vector<bool> isReached = reachableFrom(body, start);
    for (BlockId id = 0; id < body.blocks.size(); ++id) {
      const Block &block = body.blocks[id];
      result.blocks.push_back({{}, block.guard, block.filter});
      if (isReached[id])
        std::ranges::for_each(block.instructions, [&](ValueId value) { copy(value); });
      else
        add({.op = Op::Unreachable});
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

  void takeOver(Handover::Item item) {
    ValueId address = add({.op = Op::FieldAddress,
                           .kind = Kind::Pointer,
                           .operands = {pointerIn(0)},
                           .immediate = ByteOffset{item.offset}});
    Type *type = result.locals[item.local + 1].type;
    ValueId value = add({.op = Op::Load, .kind = kindOf(type), .operands = {address}, .type = type});
    add({.op = Op::StoreLocal, .operands = {value}, .immediate = LocalIndex{item.local + 1}});
  }

  void copy(ValueId id) {
    Instruction &instruction = result.instructions[id];
    for (BlockId &target : instruction.targets)
      ++target;
    if (namesLocal(instruction)) {
      uint32_t index = instruction.local();
      instruction.immediate = LocalIndex{index + 1};
      if (handovers.isExposed(index) && instruction.op == Op::LocalAddress) {
        instruction.op = Op::LoadLocal;
      } else if (handovers.isExposed(index)) {
        instruction.op = instruction.op == Op::LoadLocal ? Op::Load : Op::Store;
        instruction.type = body.locals[index].type;
        instruction.immediate = {};
        ValueId address = pointerIn(index + 1);
        instruction.operands = instruction.op == Op::Load ? IdList{address} : IdList{address, instruction.operands[0]};
      }
    }
    result.blocks.back().instructions.push_back(id);
  }

  const Function &body;
  Handovers handovers;
  Type *pointer;
  Draft result;
};

} // namespace

std::vector<BlockId> successorsOf(const Function &body, const Block &block) {
  const IdList &targets = body.terminatorOf(block).targets;
  std::vector<BlockId> next(targets.begin(), targets.end());
  for (ClauseId id = block.guard; id != noClause; id = body.clauses[id].next) {
    next.push_back(body.clauses[id].handler);
    if (body.clauses[id].kind == Clause::Filter)
      next.push_back(body.clauses[id].filter);
  }
  return next;
}

std::vector<bool> enterableBlocks(const Function &body) {
  if (body.method->role != Method::Role::Declared)
    return std::vector<bool>(body.blocks.size());
  std::vector<bool> isEnterable = blocksOfCleanups(body);
  isEnterable.flip();
  // Neither can the exception that a handler or a filter has just been given.
  auto takesException = [&](ValueId id) { return body[id].op == Op::Caught; };
  for (BlockId id = 0; id < body.blocks.size(); ++id)
    if (body.blocks[id].filter != noClause || std::ranges::any_of(body.blocks[id].instructions, takesException))
      isEnterable[id] = false;
  for (const Clause &clause : body.clauses)
    isEnterable[clause.handler] = false;
  return isEnterable;
}

std::vector<BlockId> enterableLoops(const Function &body) {
  std::vector<BlockId> heads = body.loopHeads();
  if (heads.empty())
    return heads;
  std::erase_if(heads, [isEnterable = enterableBlocks(body)](BlockId head) { return !isEnterable[head]; });
  heads.resize(std::min<size_t>(heads.size(), Method::maxLoopEntries));
  return heads;
}

Handovers::Handovers(const Function &body)
    : body(body), exposed(exposedLocals(body)),
      liveAtStart(body.blocks.size(), boost::dynamic_bitset<>(body.locals.size())) {
  for (bool hasChanged = true; std::exchange(hasChanged, false);) {
    for (BlockId id = body.blocks.size(); id-- > 0;) {
      const Block &block = body.blocks[id];
      boost::dynamic_bitset<> live(body.locals.size());
      for (BlockId next : successorsOf(body, block))
        live |= liveAtStart[next];

      // In a `try`, a handler may run before the store. A store to an exposed local needs its address.
      for (size_t position = block.instructions.size(); position-- > 0;) {
        const Instruction &access = body[block.instructions[position]];
        if (!namesLocal(access))
          continue;
        if (access.op != Op::StoreLocal || exposed[access.local()])
          live.set(access.local());
        else if (!isLiveInHandlers(block, access.local()))
          live.reset(access.local());
      }
      hasChanged |= live != liveAtStart[id];
      liveAtStart[id] = std::move(live);
    }
  }
}

bool Handovers::isLiveInHandlers(const Block &block, uint32_t local) const {
  for (ClauseId id = block.guard; id != noClause; id = body.clauses[id].next) {
    const Clause &clause = body.clauses[id];
    if (liveAtStart[clause.handler][local] || (clause.kind == Clause::Filter && liveAtStart[clause.filter][local]))
      return true;
  }
  return false;
}

Handover Handovers::at(BlockId block) const {
  Handover handover;
  const boost::dynamic_bitset<> &live = liveAtStart[block];
  for (size_t local = live.find_first(); local < live.size(); local = live.find_next(local)) {
    handover.items.push_back({static_cast<uint32_t>(local), handover.size});
    handover.size += exposed[local] ? pointerSize : alignUp(body.locals[local].type->storage().size, pointerSize);
  }
  return handover;
}

Draft continuationBody(const Function &body, Method *continuation) {
  BlockId start =
      continuation->isLoopEntry() ? enterableLoops(body).at(continuation->loopIndex()) : continuation->sideBlock();
  return ContinuationBuilder(body, continuation).build(start);
}

} // namespace monocc::ir

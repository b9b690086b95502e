#include "frontend/import/control_flow.h"

namespace monocc {

using namespace ir;

namespace {

constexpr size_t maxSteps = 4'000'000;
constexpr unsigned maxRegionNesting = 1000;

bool isCleanup(const CilClause &clause) { return clause.kind == CilClause::Finally || clause.kind == CilClause::Fault; }
bool within(uint32_t offset, uint32_t start, uint32_t end) { return start <= offset && offset < end; }

bool isRepeatable(const Instruction &instruction) {
  return instruction.op == Op::Constant || instruction.op == Op::Address || instruction.op == Op::TypeObject ||
         instruction.op == Op::LocalAddress;
}

bool isSameConstant(const Instruction &a, const Instruction &b) {
  return a.op == b.op && a.kind == b.kind && a.immediate == b.immediate && a.symbol == b.symbol;
}

/// The kind that can hold both. Later kinds are the wider ones.
Kind mergedKind(Kind a, Kind b) {
  if (isReal(a) != isReal(b) || (a == Kind::Struct) != (b == Kind::Struct))
    throw InvalidIl("two paths reach an instruction with different types on the stack");
  return isAddress(a) && isAddress(b) && a != b ? Kind::Pointer : std::max(a, b);
}

} // namespace

ControlFlow::ControlFlow(Emitter &emit, const MethodBody &body, RetryState &retries)
    : emit(emit), body(body), retries(retries), regions(body.clauses.size()) {
  auto mark = [&](uint32_t offset) {
    auto found = std::ranges::lower_bound(body.instructions, offset, {}, &CilInstruction::offset);
    if (found != body.instructions.end() && found->offset == offset)
      blocks.try_emplace(offset, IlBlock{static_cast<size_t>(found - body.instructions.begin())});
  };
  mark(0);
  for (size_t i = 0; i < body.instructions.size(); ++i) {
    std::ranges::for_each(body.instructions[i].targets, mark);
    bool branches = !body.instructions[i].targets.empty() || body.instructions[i].opcode == Opcode::Switch;
    if (branches && i + 1 < body.instructions.size())
      mark(body.instructions[i + 1].offset);
  }
  for (const CilClause &clause : body.clauses) {
    if (clause.tryStart >= clause.tryEnd || clause.tryEnd > body.codeSize || clause.handlerEnd > body.codeSize ||
        within(clause.handlerStart, clause.tryStart, clause.tryEnd))
      throw InvalidIl("an exception clause has a bad range");
    for (uint32_t offset : {clause.tryStart, clause.tryEnd, clause.handlerStart, clause.handlerEnd})
      mark(offset);
    if (clause.kind == CilClause::Filter)
      mark(clause.filterStart);
  }
}

void ControlFlow::spend(size_t steps) {
  retries.steps += steps;
  if (retries.steps > maxSteps)
    throw InvalidIl(fmt::format("its control flow takes more than {} steps to follow", maxSteps));
}

ControlFlow::IlBlock &ControlFlow::blockAt(uint32_t offset) {
  auto found = blocks.find(offset);
  if (found == blocks.end())
    throw InvalidIl(offset >= body.codeSize ? "control passes the end of the method"
                                            : "a branch goes into the middle of an instruction");
  return found->second;
}

void ControlFlow::open(IlBlock &block, uint32_t offset, Values stack) {
  auto filtering = std::ranges::find_if(body.clauses, [&](const CilClause &clause) {
    return clause.kind == CilClause::Filter && within(offset, clause.filterStart, clause.handlerStart);
  });
  bool inFilter = filtering != body.clauses.end();
  block.block = emit.newBlock(noClause, inFilter ? regions[filtering - body.clauses.begin()].clause : noClause);
  auto earlier = retries.stacks.find(offset);
  bool isRetry = earlier != retries.stacks.end();
  for (Value value : stack) {
    bool isConstant = !isRetry && isRepeatable(emit.definitionOf(value));
    if (isRetry && block.stack.size() < earlier->second.size())
      value = {0, mergedKind(earlier->second[block.stack.size()], value.kind),
               value.kind == Kind::Struct ? value.type : nullptr};
    value.isPrivateBox = false;
    block.stack.push_back({emit.newLocal(emit.storageTypeOf(value)), value, isConstant});
  }
  pending.insert(offset);
  if (!inFilter) {
    ClauseId guard = guardOf(offset, offset + 1, 0);
    emit.function.blocks[*block.block].guard = guard;
  }
}

void ControlFlow::merge(IlBlock &block, uint32_t offset, Values stack) {
  if (stack.size() != block.stack.size())
    throw InvalidIl("two paths reach an instruction with different stack depths");
  bool knowsLess = false, isWidened = false;
  std::vector<Kind> kinds;
  for (size_t i = 0; i < stack.size(); ++i) {
    auto &[local, known, isConstant] = block.stack[i];
    Value incoming = stack[i];
    kinds.push_back(mergedKind(known.kind, incoming.kind));
    isWidened |= kinds.back() != known.kind;
    auto keepIf = [&](bool &fact, bool stillHolds) {
      knowsLess |= std::exchange(fact, fact && stillHolds) && !stillHolds;
    };
    keepIf(isConstant, isConstant && isSameConstant(emit.definitionOf(known), emit.definitionOf(incoming)));
    keepIf(known.isNonNull, incoming.isNonNull);
    keepIf(known.isExact, incoming.isExact && incoming.type == known.type);
    if (known.kind != Kind::Struct && known.type != incoming.type)
      knowsLess |= std::exchange(known.type, nullptr) != nullptr;
    if (known.token != incoming.token)
      knowsLess |= std::exchange(known.token, nullptr) != nullptr;
  }
  if (isWidened || (knowsLess && block.isImported)) {
    retries.stacks[offset] = std::move(kinds);
    spend(body.instructions.size());
    throw Retry();
  }
}

BlockId ControlFlow::edge(uint32_t offset, Values stack) {
  spend(stack.size());
  IlBlock &target = blockAt(offset);
  if (target.block)
    merge(target, offset, stack);
  else
    open(target, offset, stack);
  if (emit.function.blocks[*target.block].filter != emit.function.blocks[emit.current].filter)
    throw InvalidIl("a branch enters or leaves a filter");
  for (size_t i = 0; i < stack.size(); ++i)
    emit.storeLocal(target.stack[i].local, stack[i]);
  return *target.block;
}

std::optional<size_t> ControlFlow::startNextBlock(std::vector<Value> &stack) {
  if (pending.empty())
    return std::nullopt;
  IlBlock &block = blocks.at(pending.extract(pending.begin()).value());
  block.isImported = true;
  emit.current = *block.block;
  stack.clear();
  for (const Slot &slot : block.stack) {
    stack.push_back(slot.known);
    stack.back().id = (slot.isConstant ? emit.repeat(emit.definitionOf(slot.known)) : emit.loadLocal(slot.local)).id;
  }
  return block.firstInstruction;
}

ClauseId ControlFlow::guardOf(uint32_t start, uint32_t end, size_t firstClause) {
  for (size_t index = firstClause; index < body.clauses.size(); ++index)
    if (body.clauses[index].tryStart <= start && end <= body.clauses[index].tryEnd)
      return activate(index);
  return outermost;
}

BlockId ControlFlow::handlerEntry(size_t index, uint32_t offset, ClauseId filter) {
  BlockId entry = emit.current = emit.newBlock(noClause, filter);
  if (isCleanup(body.clauses[index])) {
    emit.storeLocal(regions[index].local, emit.integer(-1));
    emit.jump(edge(offset, {}));
  } else {
    Value exception = emit.emit({Op::Caught, Kind::Object});
    exception.isNonNull = true;
    if (filter == noClause)
      emit.storeLocal(regions[index].local, exception);
    emit.jump(edge(offset, {&exception, 1}));
  }
  return entry;
}

ClauseId ControlFlow::activate(size_t index) {
  Region &region = regions[index];
  if (region.clause != noClause)
    return region.clause;
  if (++activationDepth > maxRegionNesting)
    throw InvalidIl(fmt::format("exception regions nest more than {} deep", maxRegionNesting));
  const CilClause &source = body.clauses[index];
  region.clause = static_cast<ClauseId>(emit.function.clauses.size());
  emit.function.clauses.emplace_back();
  region.local = emit.newLocal(emit.typeFor(isCleanup(source) ? ElementType::I4 : ElementType::Object));

  BlockId interrupted = emit.current;
  Clause clause{Clause::Catch, guardOf(source.tryStart, source.tryEnd, index + 1)};
  if (isCleanup(source)) {
    clause.kind = Clause::Cleanup;
    region.exit = emit.newBlock();
  } else if (source.kind == CilClause::Filter) {
    clause.kind = Clause::Filter;
    clause.filter = handlerEntry(index, source.filterStart, region.clause);
  } else {
    clause.catchType = emit.method->definition->owner.assembly.resolveType(source.catchType, emit.method->context());
  }
  clause.handler = handlerEntry(index, source.handlerStart, noClause);
  emit.function.clauses[region.clause] = clause;
  emit.current = interrupted;
  --activationDepth;
  return region.clause;
}

void ControlFlow::leave(uint32_t offset, uint32_t target) {
  for (size_t index = 0; index < body.clauses.size(); ++index) {
    const CilClause &clause = body.clauses[index];
    if (clause.kind != CilClause::Finally || !within(offset, clause.tryStart, clause.tryEnd) ||
        within(target, clause.tryStart, clause.tryEnd))
      continue;
    activate(index);
    Region &region = regions[index];
    emit.storeLocal(region.local, emit.integer(std::ssize(region.continuations)));
    emit.jump(edge(clause.handlerStart, {}));
    region.continuations.push_back(emit.current = emit.newBlock());
  }
  emit.jump(edge(target, {}));
}

size_t ControlFlow::enclosingHandler(uint32_t offset, bool cleanup) const {
  for (size_t index = 0; index < body.clauses.size(); ++index) {
    const CilClause &clause = body.clauses[index];
    if (within(offset, clause.handlerStart, clause.handlerEnd) && isCleanup(clause) == cleanup &&
        regions[index].clause != noClause && emit.function.blocks[emit.current].filter == noClause)
      return index;
  }
  throw InvalidIl(cleanup ? "endfinally is outside a finally block" : "rethrow is outside a catch block");
}

void ControlFlow::endFinally(uint32_t offset) { emit.jump(regions[enclosingHandler(offset, true)].exit); }

void ControlFlow::endFilter(Value verdict) {
  if (emit.function.blocks[emit.current].filter == noClause)
    throw InvalidIl("endfilter is outside a filter");
  emit.emit({.op = Op::EndFilter, .operands = {emit.coerce(verdict, emit.typeFor(ElementType::I4)).id}});
}

void ControlFlow::rethrow(uint32_t offset) {
  emit.emit({.op = Op::Throw,
             .operands = {emit.loadLocal(regions[enclosingHandler(offset, false)].local).id},
             .immediate = Trace::Kept});
}

void ControlFlow::guardMethod(const std::function<void()> &release) {
  BlockId interrupted = emit.current;
  outermost = static_cast<ClauseId>(emit.function.clauses.size());
  emit.current = emit.newBlock();
  emit.function.clauses.push_back({.kind = Clause::Cleanup, .handler = emit.current});
  release();
  emit.emit({.op = Op::ResumeUnwind, .immediate = ResumedClause{outermost}});
  emit.current = interrupted;
}

bool ControlFlow::isGuarded(uint32_t offset) const {
  return std::ranges::any_of(body.clauses, [&](const CilClause &clause) {
    return within(offset, clause.tryStart, clause.tryEnd) ||
           within(offset, clause.kind == CilClause::Filter ? clause.filterStart : clause.handlerStart,
                  clause.handlerEnd);
  });
}

void ControlFlow::finish() {
  for (size_t index = 0; index < regions.size(); ++index) {
    Region &region = regions[index];
    if (region.clause == noClause || !isCleanup(body.clauses[index]))
      continue;
    region.continuations.push_back(emit.current = emit.newBlock());
    emit.emit({.op = Op::ResumeUnwind, .immediate = ResumedClause{region.clause}});
    emit.current = region.exit;
    emit.emit({.op = Op::Switch, .operands = {emit.loadLocal(region.local).id}, .targets = region.continuations});
  }
}

} // namespace monocc

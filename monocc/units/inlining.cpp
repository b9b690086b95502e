#include "monocc/units/inlining.h"

#include "frontend/ir/continuations.h"
#include "monocc/facts/indirect_calls.h"
#include "monocc/facts/profile.h"

namespace monocc {
namespace {

// Sizes are in instructions of the method IR.
constexpr size_t trivialSize = 40, aggressiveSize = 600, hotSize = 1500, largeSize = 12000, hugeSize = 30000;

struct Limits {
  size_t callee, calleeOfLoop, total;
};

Limits limitsFor(OptLevel level) {
  switch (level) {
  case OptLevel::Full: return {200, 500, 6000};
  case OptLevel::Speed: return {100, 100, 1000};
  case OptLevel::Less: return {0, 100, 300};
  default: return {0, 0, 0};
  }
}

bool canInline(const ir::Function &body) {
  // Only a thunk's tail call is no promise to the program.
  bool keepsTailCall = body.method->role == Method::Role::Declared && body.hasTailCall();
  // A filter and a rethrow both take their frame for their method's own.
  bool onlyCleansUp =
      std::ranges::all_of(body.clauses, [](const ir::Clause &clause) { return clause.kind == ir::Clause::Cleanup; });
  return !body.method->hasImplFlag(MethodImplFlags::noInlining) && onlyCleansUp && !keepsTailCall &&
         body.contains(ir::Op::Return) && !body.contains(ir::Op::StackAlloc);
}

bool isCall(const ir::Instruction &instruction) {
  return instruction.op == ir::Op::Call || instruction.op == ir::Op::CallVirtual ||
         instruction.op == ir::Op::CallIndirect;
}

bool isAllocation(const ir::Instruction &instruction) {
  return instruction.op == ir::Op::NewObject || instruction.op == ir::Op::NewArray || instruction.op == ir::Op::Box;
}

/// What the call will name directly, once it is lowered.
llvm::SmallVector<Method *> calleesOf(const ir::Function &body, const ir::Instruction &call, ProgramFacts *facts) {
  if (call.op == ir::Op::Call)
    return {call.symbol.method()};
  llvm::SmallVector<Method *> callees;
  if (facts)
    for (const CallTargets::Candidate &candidate : facts->targetsOf(body, call).candidates)
      callees.push_back(candidate.target);
  return callees;
}

std::unordered_set<Method *> calledInLoops(const ir::Function &body, ProgramFacts *facts) {
  llvm::AddressRanges loops = loopRangesOf(body);
  std::unordered_set<Method *> callees;
  body.forEachInstruction([&](const ir::Instruction &call) {
    if (!isCall(call) || !loops.contains(call.ilOffset))
      return;
    std::ranges::copy(calleesOf(body, call, facts), std::inserter(callees, callees.end()));
  });
  return callees;
}

} // namespace

llvm::AddressRanges loopRangesOf(const ir::Function &body) {
  llvm::AddressRanges loops;
  for (const ir::Block &block : body.blocks)
    for (const ir::Instruction &branch = body.terminatorOf(block); ir::BlockId target : branch.targets)
      if (uint32_t start = body[body.blocks[target].instructions.front()].ilOffset; start < branch.ilOffset)
        loops.insert({start, branch.ilOffset + 1});
  return loops;
}

std::vector<Method *> continuationsOf(const Unit &unit, BodyProvider &provider) {
  std::vector<Method *> entries(unit.options.leavesLongLoops ? ir::enterableLoops(provider.bodyOf(unit.method)).size()
                                                             : 0);
  for (unsigned loop = 0; loop < entries.size(); ++loop)
    entries[loop] = unit.method->loopEntry(loop);
  for (ir::BlockId block : unit.options.sideExits.blocks())
    entries.push_back(unit.method->sideEntry(block));
  return entries;
}

const InlinePlanner::Summary &InlinePlanner::summaryOf(Method *method) {
  if (auto found = known.find(method); found != known.end())
    return found->second;
  if (provider.isLeftToJit(method))
    return known[method];
  Summary summary;
  const ir::Function &body = provider.bodyOf(method);
  std::vector<bool> isCold = provider.coldBlocks(body);
  for (size_t block = 0; block < body.blocks.size(); ++block)
    for (ir::ValueId id : body.blocks[block].instructions) {
      if (!isCold[block] && isCall(body[id]))
        summary.hotCalls.emplace_back(block, id);
      summary.allocates |= !isCold[block] && isAllocation(body[id]);
    }
  summary.size = body.size();
  summary.canInline = canInline(body);
  summary.hasCleanup = !body.clauses.empty();
  summary.isForced =
      summary.canInline &&
      summary.size <= (method->hasImplFlag(MethodImplFlags::aggressiveInlining) ? aggressiveSize : trivialSize);
  return known[method] = std::move(summary);
}

std::vector<Method *> InlinePlanner::hotCalleesOf(Method *caller, ProgramFacts *facts, const SideExits &exits) {
  const ir::Function &body = provider.bodyOf(caller);
  std::span<const uint64_t> counts = facts ? facts->countsOf(caller) : std::span<const uint64_t>();
  std::vector<bool> ran = counts.empty() ? std::vector<bool>() : blocksThatRan(body, counts);
  std::vector<Method *> callees;
  for (auto [block, id] : summaryOf(caller).hotCalls)
    for (Method *callee : calleesOf(body, body[id], facts))
      if (ran.empty() || ran[block] || (exits.keeps(block) && summaryOf(callee).isForced))
        callees.push_back(callee);
  return callees;
}

Unit InlinePlanner::unitFor(Method *root, OptLevel level, UnitOptions options) {
  if (size_t size = level == OptLevel::None ? 0 : summaryOf(root).size; size > largeSize)
    level = size > hugeSize ? OptLevel::None : OptLevel::Less;
  // Once a method's returns are merged, only the optimising back end finds its tail calls again.
  if (level == OptLevel::None && root->role == Method::Role::Declared && provider.bodyOf(root).hasTailCall())
    level = OptLevel::Less;
  if (level == OptLevel::None)
    options.facts = nullptr;
  // The entry of a huge method would not be optimised either.
  options.leavesLongLoops = options.leavesLongLoops && level == OptLevel::None &&
                            provider.bodyOf(root).size() <= largeSize &&
                            !ir::enterableLoops(provider.bodyOf(root)).empty();
  // A fast path in line is larger than a call.
  if (level != OptLevel::Speed && level != OptLevel::Full)
    options.threadAccess.reset();
  Unit unit{root, level, plan(root, level, options), options};
  if (level == OptLevel::Speed || level == OptLevel::Full)
    unit.borrowers = borrowersIn(unit);
  return unit;
}

std::vector<Borrower> InlinePlanner::borrowersIn(const Unit &unit) {
  std::vector<Method *> bodies{unit.method};
  std::unordered_set<Method *> seen;
  for (auto [method, isForced] : unit.inlinees) {
    bodies.push_back(method);
    if (isForced)
      seen.insert(method); // No call of it will be left.
  }
  if (std::ranges::none_of(bodies, [&](Method *method) { return summaryOf(method).allocates; }))
    return {};

  std::vector<Borrower> borrowers;
  auto consider = [&](Method *method) {
    if (Borrower borrower = seen.insert(method).second ? borrowing.analyze(method) : Borrower(); borrower.borrowed)
      borrowers.push_back(borrower);
  };
  for (Method *caller : bodies)
    std::ranges::for_each(hotCalleesOf(caller, unit.options.facts), consider);
  // Whether a delegate's closure can be lent with it is up to the delegate's method.
  if (std::ranges::any_of(borrowers, &Borrower::invoked))
    for (Method *maker : bodies)
      for (const NewDelegate &made : delegatesMadeBy(provider.bodyOf(maker)))
        if (!made.isVirtual && !made.kind.isOpen)
          consider(made.target);
  return borrowers;
}

std::vector<Inlinee> InlinePlanner::plan(Method *root, OptLevel level, const UnitOptions &options) {
  if (level == OptLevel::None)
    return {};
  ProgramFacts *facts = options.facts;
  // Breadth first, counting each call: forced bodies are copied once for every path that reaches them.
  constexpr size_t maxGrowth = 12000;
  constexpr unsigned maxDepth = 12;
  // A thunk is no better for having a second copy of a large method in it.
  Limits limits = root->isProper() ? limitsFor(level) : Limits{};
  std::vector<Inlinee> inlinees;
  std::unordered_map<Method *, size_t> positions;
  struct Path {
    Method *caller;
    unsigned depth = 0;
    bool isInLoop = false;
    size_t offered = 0; ///< The size of the bodies on the path that LLVM may refuse.
  };
  std::deque<Path> pending{{root}};
  size_t growth = 0, offered = 0;
  for (; !pending.empty(); pending.pop_front()) {
    auto [caller, depth, isCallerInLoop, offeredOnPath] = pending.front();
    std::unordered_set<Method *> looped;
    if (!isCallerInLoop && limits.calleeOfLoop > limits.callee)
      looped = calledInLoops(provider.bodyOf(caller), facts);
    for (Method *callee : hotCalleesOf(caller, facts, caller == root ? options.sideExits : SideExits())) {
      const Summary &summary = summaryOf(callee);
      if (callee == root || !summary.canInline)
        continue;
      // Most of LINQ has a cleanup. Copies of it all would slow a build, and gain nothing.
      if (summary.hasCleanup && (level != OptLevel::Full || !(callee->isUserCode() || (facts && facts->isHot(callee)))))
        continue;
      // LLVM seldom inlines a large callee outside a loop, but would optimise it all the same.
      bool isInLoop = isCallerInLoop || looped.contains(callee);
      size_t sizeLimit = isInLoop ? limits.calleeOfLoop : limits.callee;
      if (sizeLimit > 0 && facts && facts->isHot(callee))
        sizeLimit = hotSize;
      bool isListed = positions.contains(callee);
      if (summary.isForced && depth < maxDepth && growth + summary.size <= maxGrowth) {
        growth += summary.size;
        pending.push_back({callee, depth + 1, isInLoop, offeredOnPath});
        if (!isListed)
          inlinees.push_back({callee, true});
      } else if (isListed) {
        inlinees[positions[callee]].isForced = false;
      } else if (offeredOnPath + summary.size <= sizeLimit && offered + summary.size <= limits.total) {
        // LLVM inlines from the leaves up, so a chain of callees reaches the root only if it is small as a whole.
        offered += summary.size;
        pending.push_back({callee, depth + 1, isInLoop, offeredOnPath + summary.size});
        inlinees.push_back({callee, false});
      } else {
        continue;
      }
      positions.try_emplace(callee, inlinees.size() - 1);
    }
  }
  return inlinees;
}

} // namespace monocc

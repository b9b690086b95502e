#include "monocc/inlining.h"

namespace monocc {
namespace {

// Sizes are in instructions of the method IR.
constexpr size_t trivialSize = 40, aggressiveSize = 600, largeSize = 12000, hugeSize = 60000;

struct Limits {
  size_t callee, total;
};

Limits limitsFor(OptLevel level) {
  switch (level) {
  case OptLevel::Full: return {500, 6000};
  case OptLevel::Speed: return {100, 1000};
  default: return {0, 0};
  }
}

bool hasTailCall(const ir::Function &body) {
  bool found = false;
  body.forEachInstruction([&](const ir::Instruction &instruction) { found |= instruction.has(ir::Tail); });
  return found;
}

bool canInline(const ir::Function &body) {
  return !body.method->hasImplFlag(MethodImplFlags::noInlining) && body.clauses.empty() && !hasTailCall(body) &&
         body.contains(ir::Op::Return) && !body.contains(ir::Op::StackAlloc);
}

} // namespace

const InlinePlanner::Facts &InlinePlanner::factsOf(Method *method) {
  auto [entry, isNew] = known.try_emplace(method);
  Facts &facts = entry->second;
  if (!isNew)
    return facts;
  const ir::Function &body = provider.bodyOf(method);
  std::vector<bool> isCold = provider.coldBlocks(body);
  for (size_t block = 0; block < body.blocks.size(); ++block)
    for (ir::ValueId id : body.blocks[block].instructions)
      if (!isCold[block] && body[id].op == ir::Op::Call)
        facts.hotCallees.push_back(body[id].symbol.method());
  facts.size = body.size();
  facts.canInline = canInline(body);
  facts.isForced =
      facts.canInline &&
      facts.size <= (method->hasImplFlag(MethodImplFlags::aggressiveInlining) ? aggressiveSize : trivialSize);
  return facts;
}

Unit InlinePlanner::unitFor(Method *root, OptLevel level) {
  if (size_t size = level == OptLevel::None ? 0 : factsOf(root).size; size > largeSize)
    level = size > hugeSize ? OptLevel::None : OptLevel::Less;
  // Once a method's returns are merged, only the optimising back end finds its tail calls again.
  if (level == OptLevel::None && root->role == Method::Role::Declared && hasTailCall(provider.bodyOf(root)))
    level = OptLevel::Less;
  return {root, level, plan(root, level)};
}

std::vector<Inlinee> InlinePlanner::plan(Method *root, OptLevel level) {
  if (level == OptLevel::None)
    return {};
  // Breadth first, counting each call: forced bodies are copied once for every path that reaches them.
  constexpr size_t maxGrowth = 12000;
  constexpr unsigned maxDepth = 12;
  // A thunk is no better for having a second copy of a large method in it.
  Limits limits = root->role == Method::Role::Declared ? limitsFor(level) : Limits{};
  std::vector<Inlinee> inlinees;
  std::unordered_map<Method *, size_t> positions;
  std::deque<std::pair<Method *, unsigned>> pending{{root, 0}};
  size_t growth = 0, offered = 0;
  for (; !pending.empty(); pending.pop_front()) {
    auto [caller, depth] = pending.front();
    for (Method *callee : factsOf(caller).hotCallees) {
      const Facts &facts = factsOf(callee);
      if (callee == root || !facts.canInline)
        continue;
      bool isListed = positions.contains(callee);
      if (facts.isForced && depth < maxDepth && growth + facts.size <= maxGrowth) {
        growth += facts.size;
        pending.emplace_back(callee, depth + 1);
        if (!isListed)
          inlinees.push_back({callee, true});
      } else if (isListed) {
        inlinees[positions[callee]].isForced = false;
      } else if (facts.size <= limits.callee && offered + facts.size <= limits.total) {
        offered += facts.size;
        pending.emplace_back(callee, depth + 1);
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

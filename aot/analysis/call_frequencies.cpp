// Without a profile, each way out of a branch is as likely as the others, and so is each target of a virtual call. What
// a method always calls thus stays near the front however deep the chain, while a library's options fade quickly.
#include "aot/analysis/call_frequencies.h"

#include "monocc/facts/indirect_calls.h"
#include "monocc/units/inlining.h"

namespace monocc {
namespace {

/// The framework's loops count as one round. Otherwise its parsers and protocols, which a program seldom enters, would
/// outweigh what it always runs.
constexpr float roundsOfUserLoop = 16;
/// Nested loops would otherwise outweigh everything else.
constexpr float maxWeight = 16;
constexpr float shareKeptPerCall = 0.9F;

/// Of the blocks that are not cold.
std::vector<ir::BlockId> postorderOf(const ir::Function &body, std::vector<bool> isSkipped) {
  std::vector<ir::BlockId> order;
  std::vector<std::pair<ir::BlockId, size_t>> path;
  auto enter = [&](ir::BlockId block) {
    if (!isSkipped[block])
      path.emplace_back(block, 0);
    isSkipped[block] = true;
  };
  for (enter(0); !path.empty();) {
    auto [block, next] = path.back();
    if (const ir::IdList &targets = body.terminatorOf(body.blocks[block]).targets; next < targets.size()) {
      ++path.back().second;
      enter(targets[next]);
    } else {
      order.push_back(block);
      path.pop_back();
    }
  }
  return order;
}

/// How often each block runs for one call of the method; 0 for a cold one.
std::vector<float> frequenciesOf(const ir::Function &body, const std::vector<bool> &isCold) {
  llvm::AddressRanges loops = loopRangesOf(body);
  auto isInLoop = [&](ir::BlockId block) { return loops.contains(body.terminatorOf(body.blocks[block]).ilOffset); };
  float rounds = body.method->isUserCode() ? roundsOfUserLoop : 1;

  std::vector<float> chances(body.blocks.size()), frequencies(body.blocks.size());
  chances[0] = 1;
  std::vector<ir::BlockId> postorder = postorderOf(body, isCold);
  for (ir::BlockId block : std::views::reverse(postorder)) {
    float chance = std::min(chances[block], 1.0F);
    frequencies[block] = isInLoop(block) ? chance * rounds : chance;
    // A loop's test leads both round again and, in the end, out.
    const ir::IdList &targets = body.terminatorOf(body.blocks[block]).targets;
    auto isRival = [&](ir::BlockId target) { return !isCold[target] && (isInLoop(target) || !isInLoop(block)); };
    auto rivals = static_cast<float>(std::ranges::count_if(targets, isRival));
    for (ir::BlockId target : targets)
      chances[target] += isRival(target) ? chance / rivals : chance;
  }
  return frequencies;
}

} // namespace

std::vector<Call> CallGraph::callsOf(Method *caller) {
  const ir::Function &body = provider.bodyOf(caller);
  std::vector<bool> isCold = provider.coldBlocks(body);
  std::vector<float> frequencies = frequenciesOf(body, isCold);
  std::vector<Call> calls;
  for (size_t block = 0; block < body.blocks.size(); ++block) {
    for (ir::ValueId id : body.blocks[block].instructions) {
      const ir::Instruction &instruction = body[id];
      if (isCold[block] || instruction.op == ir::Op::Intrinsic)
        continue;
      using enum ir::Symbol::Kind;
      if (instruction.symbol.kind() == Code || instruction.symbol.kind() == Key) {
        calls.push_back({instruction.symbol.method(), instruction.symbol.kind() == Key, frequencies[block]});
      } else if (instruction.symbol.kind() == ClassState) {
        const std::vector<Method *> &targets = delegateTargetsOf(instruction.symbol.type());
        for (Method *target : targets)
          calls.push_back({target, false, frequencies[block] / static_cast<float>(targets.size())});
      } else if (instruction.op == ir::Op::CallIndirect && caller->isUserCode()) {
        // No code names the thunk that raises an event for several handlers.
        if (std::optional<DelegateKind> kind = delegateCalledBy(body, instruction);
            kind && reachable.useOf(kind->type).isConstructed)
          calls.push_back(
              {kind->type->method("Invoke")->as(Method::Role::DelegateMulticast), false, frequencies[block]});
      }
    }
  }
  return calls;
}

/// A static constructor runs once, but the delegates that it makes are for the code that uses its class.
const std::vector<Method *> &CallGraph::delegateTargetsOf(Type *initialized) {
  auto [entry, isNew] = delegateTargets.try_emplace(initialized);
  if (Method *constructor = initialized->staticConstructor(); isNew && !provider.isLeftToJit(constructor))
    provider.bodyOf(constructor).forEachInstruction([&](const ir::Instruction &instruction) {
      if (instruction.op == ir::Op::Address && instruction.symbol.kind() == ir::Symbol::Kind::Code)
        entry->second.push_back(instruction.symbol.method());
    });
  return entry->second;
}

void LikeliestFirst::offer(Node node, float weight) {
  weight = std::min(weight, maxWeight);
  State &state = states[node];
  if (state.isDone || weight <= state.weight)
    return;
  state.weight = weight;
  size_t sharers = node.second ? std::max<size_t>(graph.targetsOf(node.first).size(), 1) : 1;
  queue.push({weight / static_cast<float>(sharers), entryCount++, node});
}

Method *LikeliestFirst::next() {
  while (!queue.empty()) {
    Entry entry = queue.top();
    queue.pop();
    if (std::exchange(states[entry.node].isDone, true))
      continue;
    auto [method, isVirtual] = entry.node;
    if (!isVirtual)
      return method;
    for (Method *target : graph.targetsOf(method))
      offer(target, entry.weight);
  }
  return nullptr;
}

void LikeliestFirst::follow(Method *method) {
  float weight = states.at({method, false}).weight * shareKeptPerCall;
  for (auto [callee, isVirtual, frequency] : graph.callsOf(method))
    offer({callee, isVirtual}, weight * frequency);
}

} // namespace monocc

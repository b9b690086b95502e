#include "aot/analysis/profiled_calls.h"

#include "monocc/abi/link_names.h"
#include "monocc/facts/call_samples.h"

namespace monocc {

ProfiledCalls::ProfiledCalls(const Reachability &reachable) : reachable(reachable) {
  for (Method *method : reachable.methods())
    symbols.try_emplace(linkName(ir::Symbol::code(method)), ir::Symbol::code(method));
  for (const ir::Symbol &symbol : reachable.symbols())
    if (symbol.kind() == ir::Symbol::Kind::Type && reachable.useOf(symbol.type()).isConstructed)
      symbols.try_emplace(linkName(symbol), symbol);
}

void ProfiledCalls::add(const ir::Function &body, const Profile::Entry &entry) {
  constexpr uint64_t fewestCalls = 50;
  std::vector<const ir::Instruction *> calls = sampledCallsOf(body);
  for (const auto &[place, counts] : entry.calls) {
    auto total = counts.find(runtime::profileAllTargets);
    if (place >= calls.size() || total == counts.end() || total->second < fewestCalls)
      continue;
    const ir::Instruction &call = *calls[place];
    CallTargets &targets = answers[&call] = {.timesCalled = total->second};
    for (const auto &[name, count] : counts)
      if (CallTargets::Candidate candidate = candidateFor(call, symbols.lookup(name));
          reachable.contains(candidate.target) && isSound(body, call, candidate))
        targets.candidates.push_back({candidate.target, candidate.receiver, count});
    keepLikeliest(targets);
  }
}

const CallTargets *ProfiledCalls::targetsOf(const ir::Instruction &call) const {
  auto found = answers.find(&call);
  return found == answers.end() ? nullptr : &found->second;
}

} // namespace monocc

#include "aot/compile/unit_planner.h"

#include "frontend/support/files.h"
#include "monocc/abi/link_names.h"

#include <numeric>

namespace monocc {
namespace {

/// A method is hot if it has 1/hotShare of all the counts in a profile, and no fewer than hotMinimum.
constexpr double hotShare = 2000, hotMinimum = 10000;
/// Each call of a method adds about so many to its counts.
constexpr double countsPerCall = 10;

double sumOf(std::span<const uint64_t> counts) { return std::accumulate(counts.begin(), counts.end(), 0.0); }

} // namespace

UnitPlanner::UnitPlanner(BodyProvider &provider, Reachability &reachable, const Installation &installation,
                         OptLevel level, const CodeOptions &options, bool isClosed)
    : provider(provider), level(level), options(options), inliner(provider) {
  Assembly &entry = provider.types.entryAssembly();
  if (options.emitsDwarf && !entry.sourceMap())
    warnings.push_back(
        Error("{}: no matching portable PDB is beside it, so -g can give no lines or locals", entry.path())
            .note("build it with <DebugType>portable</DebugType>"));
  readProfiles(reachable);
  if (level == OptLevel::None)
    return;

  heat = estimateHeat(reachable, provider, installation.busyMethodList());
  for (Method *method : hot)
    heat[method] = Heat::Hot;
  std::function<uint64_t(Method *)> timesCalled;
  if (!counts.empty())
    timesCalled = [this](Method *method) { return countsOf(method).empty() ? 0 : countsOf(method).front(); };
  if (isClosed)
    devirtualizer.emplace(provider, reachable, std::move(timesCalled));
}

void UnitPlanner::readProfiles(const Reachability &reachable) {
  if (options.profiles.empty())
    return;
  Profile profile;
  std::vector<std::string> paths;
  for (const std::filesystem::path &path : options.profiles)
    profile.add(readFile(path), paths.emplace_back(path));

  ProfiledCalls &calls = profiledCalls.emplace(reachable);
  std::vector<Method *> changed;
  double total = 0;
  for (Method *method : reachable.methods()) {
    auto [first, last] = profile.entries.equal_range(linkName(ir::Symbol::code(method)));
    if (first == last)
      continue;
    CounterLayout layout(provider.bodyOf(method));
    // A body that monocc makes up may change with monocc, though the program has not.
    bool isGenerated = method->role != Method::Role::Declared || !method->definition->hasIl();
    auto match = std::find_if(first, last, [&](const auto &entry) {
      return (isGenerated || entry.second.shape == layout.shape) && entry.second.counts.size() == layout.size;
    });
    if (match != last) {
      total += sumOf(counts[method] = std::move(match->second.counts));
      calls.add(provider.bodyOf(method), match->second);
    } else if (method->isUserCode()) { // The class library and the runtime change with their versions.
      changed.push_back(method);
    }
  }

  double hotCounts = std::max(total / hotShare, hotMinimum);
  fewestHotCalls = static_cast<uint64_t>(hotCounts / countsPerCall);
  for (const auto &[method, own] : counts)
    if (sumOf(own) >= hotCounts)
      hot.insert(method);

  constexpr const char *remedy = "make a new one: build with --profile-generate, and run the program";
  if (!changed.empty())
    warnings.push_back(Error("{}: the profile is stale: {} of its methods, such as '{}', changed and will not use it",
                             fmt::join(paths, ", "), changed.size(), changed.front()->symbolName())
                           .note(remedy));
  else if (std::ranges::none_of(counts, [](const auto &entry) { return entry.first->isUserCode(); }))
    warnings.push_back(Error("{}: the profile has none of the methods of '{}'", fmt::join(paths, ", "),
                             provider.types.entryAssembly().path())
                           .note(remedy));
}

OptLevel UnitPlanner::levelFor(Method *method) const {
  auto found = heat.find(method);
  switch (found == heat.end() ? Heat::Cold : found->second) {
  case Heat::Cold: return OptLevel::None;
  case Heat::Mild: return level == OptLevel::Size ? level : OptLevel::Less;
  case Heat::Warm: return level == OptLevel::Full ? OptLevel::Speed : level;
  case Heat::Hot: return level;
  }
  llvm_unreachable("every heat has a case");
}

Unit UnitPlanner::unitFor(Method *method) {
  // The class library's own code is shared between programs through the cache, so it knows nothing of this one.
  bool usesFacts = !method->isProgramIndependent() || hot.contains(method);
  return inliner.unitFor(method, levelFor(method),
                         {.facts = usesFacts ? static_cast<ProgramFacts *>(this) : nullptr,
                          .threadAccess = devirtualizer ? std::optional(ThreadAccess()) : std::nullopt,
                          .emitsDwarf = options.emitsDwarf && !method->isProgramIndependent(),
                          .countsBranches = options.generatesProfile,
                          .leavesLongLoops = isTiered()});
}

const CallTargets &UnitPlanner::targetsOf(const ir::Function &body, const ir::Instruction &call) {
  static const CallTargets unknown;
  if (!devirtualizer)
    return unknown;
  const CallTargets &possible = devirtualizer->targetsOf(body, call);
  const CallTargets *sampled = profiledCalls && !possible.isComplete ? profiledCalls->targetsOf(call) : nullptr;
  return sampled ? *sampled : possible;
}

std::span<const uint64_t> UnitPlanner::countsOf(Method *method) {
  auto found = counts.find(method);
  return found == counts.end() ? std::span<const uint64_t>() : found->second;
}

} // namespace monocc

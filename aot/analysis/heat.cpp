#include "aot/analysis/heat.h"

#include "aot/analysis/busy_methods.h"
#include "aot/analysis/call_frequencies.h"

namespace monocc {
namespace {

/// A package can reach most of the class library, through XML to HTTP and cryptography, and run almost none of it.
constexpr size_t maxWarmFrameworkMethods = 10'000;
/// So many of them are the likeliest, however many others are known to be busy.
constexpr size_t minLikeliestFrameworkMethods = 2'000;
constexpr size_t maxWarmPackageMethodsWithJit = 1'500;
constexpr size_t fewTargets = 3;

/// The text of a record or an anonymous type, which the C# compiler writes whether or not anything prints it.
bool isGeneratedText(const Method *method) {
  constexpr QualifiedName generated{"System.Runtime.CompilerServices", "CompilerGeneratedAttribute"};
  return (method->name() == "ToString" || method->name() == "PrintMembers") &&
         (method->definition->hasAttribute(generated) || method->definition->owner.hasAttribute(generated));
}

class HeatEstimator {
public:
  HeatEstimator(const Reachability &reachable, BodyProvider &provider) : reachable(reachable), provider(provider) {}

  std::unordered_map<Method *, Heat> run(const std::filesystem::path &busyMethodList) {
    // The JIT optimises what proves hot, so an open executable needs a guess only for a good start.
    size_t maxOfFramework = reachable.likelyCode ? minLikeliestFrameworkMethods : maxWarmFrameworkMethods;
    std::vector<Method *> likeliest = findLikeliest(maxOfFramework);
    std::erase_if(likeliest, [](Method *method) { return method->isUserCode(); });
    if (likeliest.size() >= maxOfFramework)
      makeRoomForBusy(likeliest, busyMethodList);

    raiseFrom([&](Method *method) { return isOwn(method); }, Heat::Hot);
    raiseFrom([](Method *method) { return method->isUserCode(); }, Heat::Warm);
    return std::move(heat);
  }

private:
  bool isOwn(Method *method) const {
    return method->isUserCode() && &method->definition->owner.assembly == &provider.types.entryAssembly();
  }

  /// What the program is likeliest to run has the first claim, and then what only its packages reach.
  std::vector<Method *> findLikeliest(size_t frameworkMethodsLeft) {
    size_t packageMethodsLeft = reachable.likelyCode ? maxWarmPackageMethodsWithJit : SIZE_MAX, unlimited = SIZE_MAX;
    std::vector<Method *> found;
    LikeliestFirst order(graph);
    for (Method *method : reachable.methods())
      if (method->isUserCode())
        order.offer(method, isOwn(method) ? 1 : 0);
    // Every throw runs it, though only the runtime's C++ calls it.
    if (Method *recordTrace = provider.types.helper(managed::Exceptions::RecordTrace); reachable.contains(recordTrace))
      order.offer(recordTrace, 1);

    while (Method *method = order.next()) {
      size_t &left = !method->isUserCode() ? frameworkMethodsLeft : isOwn(method) ? unlimited : packageMethodsLeft;
      if (left == 0 || reachable.isDeeplyExpanded(method) || provider.isLeftToJit(method))
        continue;
      --left;
      heat[method] = method->isProgramIndependent() ? Heat::Warm : Heat::Mild;
      found.push_back(method);
      order.follow(method);
    }
    return found;
  }

  /// In a large program, those are mostly start-up, and a request's path may be far. So the last give way.
  void makeRoomForBusy(std::vector<Method *> &likeliest, const std::filesystem::path &list) {
    std::vector<Method *> busy = busyMethodsAmong(reachable.methods(), list);
    std::erase_if(busy, [&](Method *method) { return reachable.isDeeplyExpanded(method); });
    size_t added = std::ranges::count_if(busy, [&](Method *method) { return !heat.contains(method); });
    for (; added > 0 && likeliest.size() > minLikeliestFrameworkMethods; --added, likeliest.pop_back())
      heat.erase(likeliest.back());
    for (Method *method : busy)
      heat[method] = Heat::Warm;
  }

  /// Raises the methods that pass the test, and what they reach by calls with few targets.
  void raiseFrom(llvm::function_ref<bool(Method *)> isSource, Heat level) {
    std::vector<Method *> pending;
    std::unordered_set<Method *> seen;
    auto raise = [&](Method *method) {
      auto known = heat.find(method);
      // The shared code of the framework calls back only through calls with many targets.
      if (known == heat.end() || method->isProgramIndependent() || isGeneratedText(method) ||
          !seen.insert(method).second)
        return;
      known->second = std::max(known->second, level);
      pending.push_back(method);
    };

    for (Method *method : reachable.methods())
      if (isSource(method))
        raise(method);
    while (!pending.empty()) {
      Method *caller = pending.back();
      pending.pop_back();
      for (const Call &call : graph.callsOf(caller))
        if (!call.isVirtual)
          raise(call.callee);
        else if (std::span<Method *const> targets = reachable.targetsOf(call.callee); targets.size() <= fewTargets)
          std::ranges::for_each(targets, raise);
    }
  }

  const Reachability &reachable;
  BodyProvider &provider;
  std::unordered_map<Method *, Heat> heat;
  CallGraph graph{reachable, provider};
};

} // namespace

std::unordered_map<Method *, Heat> estimateHeat(const Reachability &reachable, BodyProvider &provider,
                                                const std::filesystem::path &busyMethodList) {
  return HeatEstimator(reachable, provider).run(busyMethodList);
}

} // namespace monocc

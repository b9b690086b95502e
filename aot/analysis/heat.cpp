#include "aot/analysis/heat.h"

#include "aot/analysis/busy_methods.h"

namespace monocc {
namespace {

/// A package can reach most of the class library, through XML to HTTP and cryptography, and run almost none of it.
constexpr size_t maxWarmFrameworkMethods = 10'000;
/// So many of them are the nearest, however many others are known to be busy.
constexpr size_t minNearestFrameworkMethods = 2'000;
constexpr size_t maxWarmPackageMethodsWithJit = 1'500;
constexpr size_t fewTargets = 3;

class HeatEstimator {
public:
  HeatEstimator(const Reachability &reachable, BodyProvider &provider) : reachable(reachable), provider(provider) {}

  std::unordered_map<Method *, Heat> run(const std::filesystem::path &busyMethodList) {
    // The JIT optimises what proves hot, so an open executable needs a guess only for a good start.
    size_t maxOfFramework = reachable.likelyCode ? minNearestFrameworkMethods : maxWarmFrameworkMethods;
    std::vector<Method *> nearest = findNearest(maxOfFramework);
    std::erase_if(nearest, [](Method *method) { return method->isUserCode(); });
    if (nearest.size() >= maxOfFramework)
      makeRoomForBusy(nearest, busyMethodList);

    raiseFrom([&](Method *method) { return isOwn(method); }, Heat::Hot);
    raiseFrom([](Method *method) { return method->isUserCode(); }, Heat::Warm);
    return std::move(heat);
  }

private:
  bool isOwn(Method *method) const {
    return method->isUserCode() && &method->definition->owner.assembly == &provider.types.entryAssembly();
  }

  /// Visits the code that the method names outside its cold blocks, and the methods that it calls virtually.
  template <class Direct, class Virtual> void forEachCall(Method *caller, Direct visitDirect, Virtual visitVirtual) {
    const ir::Function &body = provider.bodyOf(caller);
    std::vector<bool> isCold = provider.coldBlocks(body);
    for (size_t block = 0; block < body.blocks.size(); ++block) {
      for (ir::ValueId id : body.blocks[block].instructions) {
        const ir::Symbol &symbol = body[id].symbol;
        if (isCold[block] || body[id].op == ir::Op::Intrinsic)
          continue;
        if (symbol.kind() == ir::Symbol::Kind::Code)
          visitDirect(symbol.method());
        else if (symbol.kind() == ir::Symbol::Kind::Key)
          visitVirtual(symbol.method());
        else if (symbol.kind() == ir::Symbol::Kind::ClassState)
          std::ranges::for_each(delegateTargetsOf(symbol.type()), visitDirect);
      }
    }
  }

  /// A static constructor runs once, but the delegates that it makes are for the code that uses its class.
  const std::vector<Method *> &delegateTargetsOf(Type *initialized) {
    auto [entry, isNew] = delegateTargets.try_emplace(initialized);
    if (Method *constructor = initialized->staticConstructor(); isNew && !provider.isLeftToJit(constructor))
      provider.bodyOf(constructor).forEachInstruction([&](const ir::Instruction &instruction) {
        if (instruction.op == ir::Op::Address && instruction.symbol.kind() == ir::Symbol::Kind::Code)
          entry->second.push_back(instruction.symbol.method());
      });
    return entry->second;
  }

  /// Breadth first, so that what is nearest to the program has the first claim, and then what its packages reach.
  std::vector<Method *> findNearest(size_t frameworkMethodsLeft) {
    size_t packageMethodsLeft = reachable.likelyCode ? maxWarmPackageMethodsWithJit : SIZE_MAX, unlimited = SIZE_MAX;
    std::vector<Method *> found;
    auto add = [&](Method *method) {
      size_t &left = !method->isUserCode() ? frameworkMethodsLeft : isOwn(method) ? unlimited : packageMethodsLeft;
      if (left == 0 || reachable.isDeeplyExpanded(method) || provider.isLeftToJit(method) ||
          !heat.emplace(method, method->isProgramIndependent() ? Heat::Warm : Heat::Mild).second)
        return;
      --left;
      found.push_back(method);
    };

    const std::vector<Method *> &all = reachable.methods();
    for (Method *method : all)
      if (isOwn(method))
        add(method);
    std::unordered_set<Method *> calls;
    size_t scanned = 0;
    for (auto next = all.begin(); scanned < found.size() || next != all.end();) {
      if (scanned < found.size())
        forEachCall(found[scanned++], add, [&](Method *declared) {
          if (calls.insert(declared).second)
            std::ranges::for_each(reachable.targetsOf(declared), add);
        });
      else if (Method *method = *next++; method->isUserCode())
        add(method);
    }
    return found;
  }

  /// In a large program, what is near is mostly start-up, and a request's path may be far. So the farthest give way.
  void makeRoomForBusy(std::vector<Method *> &nearest, const std::filesystem::path &list) {
    std::vector<Method *> busy = busyMethodsAmong(reachable.methods(), list);
    std::erase_if(busy, [&](Method *method) { return reachable.isDeeplyExpanded(method); });
    size_t added = std::ranges::count_if(busy, [&](Method *method) { return !heat.contains(method); });
    for (; added > 0 && nearest.size() > minNearestFrameworkMethods; --added, nearest.pop_back())
      heat.erase(nearest.back());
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
      if (known == heat.end() || method->isProgramIndependent() || !seen.insert(method).second)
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
      forEachCall(caller, raise, [&](Method *declared) {
        if (std::span<Method *const> targets = reachable.targetsOf(declared); targets.size() <= fewTargets)
          std::ranges::for_each(targets, raise);
      });
    }
  }

  const Reachability &reachable;
  BodyProvider &provider;
  std::unordered_map<Method *, Heat> heat;
  std::unordered_map<Type *, std::vector<Method *>> delegateTargets;
};

} // namespace

std::unordered_map<Method *, Heat> estimateHeat(const Reachability &reachable, BodyProvider &provider,
                                                const std::filesystem::path &busyMethodList) {
  return HeatEstimator(reachable, provider).run(busyMethodList);
}

} // namespace monocc

#include "aot/compile/unit_pool.h"

#include <cassert>

namespace monocc {

UnitPool::UnitPool(const Target &target, bool fastMath, UnitCache &units, PackageObjects &packages,
                   unsigned threadCount)
    : target(target), fastMath(fastMath), units(units), packages(packages) {
  for (unsigned i = 0; i < threadCount; ++i)
    threads.emplace_back([this] { work(); });
}

UnitPool::~UnitPool() {
  std::scoped_lock lock(queueLock);
  isClosing = true;
  hasWork.notify_all();
}

void UnitPool::submit(Unit unit) {
  std::scoped_lock lock(queueLock);
  queue.push_back(std::move(unit));
  ++outstanding;
  hasWork.notify_one();
}

std::optional<UnitPool::Result> UnitPool::takeResult() {
  std::unique_lock lock(queueLock);
  hasResult.wait(lock, [&] { return !results.empty() || outstanding == 0 || failure; });
  if (failure)
    std::rethrow_exception(failure);
  if (outstanding == 0)
    return std::nullopt;

  assert(outstanding >= results.size() && "every result comes from a submitted unit");
  --outstanding;
  Result result = std::move(results.front());
  results.pop_front();
  return result;
}

UnitCache::Result UnitPool::objectFor(const Unit &unit, MethodCompiler &compiler) {
  std::unique_lock types(frontEnd);
  std::optional<std::string> key = packages.keyOf(unit);
  if (!key)
    return units.objectFor(unit, compiler, &types);

  types.unlock();
  if (std::optional<std::string> object = packages.find(*key))
    return {std::move(*object), true};
  types.lock();
  UnitCache::Result result = units.objectFor(unit, compiler, &types);
  types.unlock();
  packages.add(*key, result.object);
  return result;
}

void UnitPool::work() {
  MethodCompiler compiler(target, fastMath);
  std::unique_lock lock(queueLock);
  while (true) {
    hasWork.wait(lock, [&] { return !queue.empty() || isClosing; });
    if (isClosing)
      return;
    Unit unit = std::move(queue.front());
    queue.pop_front();
    lock.unlock();

    try {
      auto started = std::chrono::steady_clock::now();
      auto [object, wasCached] = objectFor(unit, compiler);
      std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
      std::vector<std::string> undefined = undefinedSymbols(object);
      lock.lock();
      results.push_back({unit.method, std::move(object), std::move(undefined), wasCached, taken.count()});
    } catch (...) {
      lock.lock();
      failure = std::current_exception();
    }
    hasResult.notify_one();
  }
}

} // namespace monocc

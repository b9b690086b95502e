#include "aot/compile/unit_pool.h"

#include <cassert>

namespace monocc {

UnitPool::UnitPool(BodyProvider &provider, const Target &target, bool fastMath, const ObjectCache &cache,
                   const std::string &compilerId, unsigned threadCount)
    : target(target), fastMath(fastMath), units(provider, target, cache, compilerId) {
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
      std::unique_lock types(frontEnd);
      auto started = std::chrono::steady_clock::now();
      auto [object, wasCached] = units.objectFor(unit, compiler, &types);
      types.unlock();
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

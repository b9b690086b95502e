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

void UnitPool::submit(std::vector<Unit> batch) {
  std::vector<Job> jobs;
  jobs.reserve(batch.size());
  for (Unit &unit : batch) {
    std::optional<std::string> nameKey = units.keyByName(unit), packageKey = packages.keyOf(unit);
    jobs.push_back({std::move(unit), std::move(nameKey), std::move(packageKey)});
  }

  std::scoped_lock lock(queueLock);
  outstanding += jobs.size();
  std::ranges::move(jobs, std::back_inserter(toFind));
  hasWork.notify_all();
}

/// A result may lead to more units, so it does not wait for others if the threads are about to run out.
bool UnitPool::hasBatch() const {
  return failure || outstanding == 0 || results.size() >= batchSize ||
         (!results.empty() && toFind.size() + toCompile.size() < batchSize);
}

std::vector<UnitPool::Result> UnitPool::takeResults() {
  constexpr std::chrono::milliseconds patience(200); // For the progress line.
  std::unique_lock lock(queueLock);
  while (!hasResults.wait_for(lock, patience, [&] { return hasBatch(); }) && results.empty()) {
  }
  if (failure)
    std::rethrow_exception(failure);

  assert(outstanding >= results.size() && "every result comes from a submitted unit");
  outstanding -= results.size();
  return std::exchange(results, {});
}

std::optional<UnitCache::Result> UnitPool::find(const Job &job) {
  std::optional<std::string> object = job.packageKey ? packages.find(*job.packageKey) : units.findByName(job.nameKey);
  return object ? std::optional(UnitCache::Result{std::move(*object), true}) : std::nullopt;
}

UnitCache::Result UnitPool::compile(const Job &job, MethodCompiler &compiler) {
  std::unique_lock types(frontEnd);
  UnitCache::Lowered lowered = units.lower(job.unit, job.nameKey, compiler);
  types.unlock();
  UnitCache::Result result = units.objectFor(std::move(lowered), compiler);
  if (job.packageKey)
    packages.add(*job.packageKey, result.object);
  return result;
}

void UnitPool::work() {
  MethodCompiler compiler(target, fastMath);
  std::unique_lock lock(queueLock);
  while (true) {
    hasWork.wait(lock, [&] { return !toFind.empty() || !toCompile.empty() || isClosing; });
    if (isClosing)
      return;
    bool finds = !toFind.empty();
    std::deque<Job> &queue = finds ? toFind : toCompile;
    Job job = std::move(queue.front());
    queue.pop_front();
    lock.unlock();

    try {
      auto started = std::chrono::steady_clock::now();
      std::optional<UnitCache::Result> made = finds ? find(job) : compile(job, compiler);
      std::chrono::duration<double> taken = std::chrono::steady_clock::now() - started;
      std::vector<std::string> undefined = made ? undefinedSymbols(made->object) : std::vector<std::string>();
      lock.lock();
      if (made) {
        results.push_back(
            {job.unit.method, std::move(made->object), std::move(undefined), made->wasCached, taken.count()});
      } else {
        toCompile.push_back(std::move(job));
        hasWork.notify_one();
      }
    } catch (...) {
      lock.lock();
      failure = std::current_exception();
    }
    if (hasBatch())
      hasResults.notify_one();
  }
}

} // namespace monocc

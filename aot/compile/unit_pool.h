#pragma once

#include "aot/compile/package_objects.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace monocc {

/// Compiles units on several threads, through the object cache. The type system is not safe for concurrent use, so
/// whoever uses it, the pool's owner included, holds `frontEnd`. Units come and go in batches: waking a thread takes
/// as long as finding an object does.
class UnitPool {
public:
  struct Result {
    Method *method;
    std::string object;
    std::vector<std::string> undefined;
    bool wasCached;
    double seconds;
  };

  UnitPool(const Target &target, bool fastMath, UnitCache &units, PackageObjects &packages, unsigned threadCount);
  UnitPool(const UnitPool &) = delete;
  ~UnitPool();

  static constexpr size_t batchSize = 128;

  std::mutex frontEnd;

  /// The caller holds `frontEnd`.
  void submit(std::vector<Unit> batch);
  /// Waits for some units to finish, and passes on the exception of one that failed. Empty once all have been taken.
  std::vector<Result> takeResults();

private:
  /// With its keys, so that finding its object needs no front end.
  struct Job {
    Unit unit;
    std::optional<std::string> nameKey, packageKey;
  };

  void work();
  bool hasBatch() const;
  std::optional<UnitCache::Result> find(const Job &job);
  UnitCache::Result compile(const Job &job, MethodCompiler &compiler);

  const Target &target;
  bool fastMath;
  UnitCache &units;
  PackageObjects &packages;

  std::mutex queueLock;
  std::condition_variable hasWork, hasResults;
  /// The first go first, so that no thread waits for the front end while it could look in the cache.
  std::deque<Job> toFind, toCompile;
  std::vector<Result> results;
  size_t outstanding = 0;
  std::exception_ptr failure;
  bool isClosing = false;
  std::vector<std::jthread> threads;
};

} // namespace monocc

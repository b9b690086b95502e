#pragma once

#include "aot/compile/package_objects.h"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

namespace monocc {

/// Compiles units on several threads, through the object cache. The type system is not safe for concurrent use, so
/// whoever uses it, the pool's owner included, holds `frontEnd`.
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

  std::mutex frontEnd;

  void submit(Unit unit);
  /// Waits for a unit to finish, and passes on its exception if it failed. Gives nothing once all have been taken.
  std::optional<Result> takeResult();

private:
  void work();
  UnitCache::Result objectFor(const Unit &unit, MethodCompiler &compiler);

  const Target &target;
  bool fastMath;
  UnitCache &units;
  PackageObjects &packages;

  std::mutex queueLock;
  std::condition_variable hasWork, hasResult;
  std::deque<Unit> queue;
  std::deque<Result> results;
  size_t outstanding = 0;
  std::exception_ptr failure;
  bool isClosing = false;
  std::vector<std::jthread> threads;
};

} // namespace monocc

#pragma once

#include "monocc/units/unit_cache.h"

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

  /// `compilerId` must change whenever monocc does.
  UnitPool(BodyProvider &provider, const Target &target, bool fastMath, const ObjectCache &cache,
           const std::string &compilerId, unsigned threadCount);
  UnitPool(const UnitPool &) = delete;
  ~UnitPool();

  std::mutex frontEnd;

  void submit(Unit unit);
  /// Waits for a unit to finish, and passes on its exception if it failed. Gives nothing once all have been taken.
  std::optional<Result> takeResult();

private:
  void work();

  const Target &target;
  bool fastMath;
  UnitCache units;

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

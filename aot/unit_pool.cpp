#include "aot/unit_pool.h"

#include "frontend/import/expansions.h"

#include <llvm/Bitcode/BitcodeWriter.h>

namespace monocc {

UnitPool::UnitPool(BodyProvider &provider, const Target &target, bool fastMath, const ObjectCache &cache,
                   const std::string &compilerId, unsigned threadCount)
    : provider(provider), target(target), fastMath(fastMath), cache(cache) {
  const Application &application = provider.types.application;
  std::string facts =
      fmt::format("{} {} {} {} {}", compilerId, target.cpu(), target.features(),
                  asText(provider.types.coreLib().metadata.guid(col::moduleId, 1)), settingsThatFold(application));
  for (const std::filesystem::path &framework : application.frameworks)
    facts += framework.filename().string();
  commonKey = ObjectCache::digest(facts);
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
      std::string object = compile(unit, compiler);
      std::vector<std::string> undefined = undefinedSymbols(object);
      lock.lock();
      results.push_back({unit.method, std::move(object), std::move(undefined)});
    } catch (...) {
      lock.lock();
      failure = std::current_exception();
    }
    hasResult.notify_one();
  }
}

/// The framework's code follows from its name, so finding it needs no lowering, and all programs share it.
std::optional<std::string> UnitPool::keyByName(const Unit &unit) {
  if (!unit.method->isFromFramework())
    return std::nullopt;
  std::string facts = fmt::format("{} {} {} {}", commonKey, static_cast<int>(unit.level), unit.method->symbolName(),
                                  provider.bodyOf(unit.method).unsupported);
  for (auto [method, isForced] : unit.inlinees)
    facts += fmt::format("\n{} {}", isForced, method->symbolName());
  return ObjectCache::digest(facts);
}

std::string UnitPool::compile(const Unit &unit, MethodCompiler &compiler) {
  std::unique_lock lock(frontEnd);
  std::optional<std::string> key = keyByName(unit);
  lock.unlock();
  if (std::optional<std::string> cached = key ? cache.find(*key) : std::nullopt)
    return *cached;

  llvm::LLVMContext context;
  context.setDiscardValueNames(true);
  lock.lock();
  std::unique_ptr<llvm::Module> module = compiler.lower(unit, provider, context);
  lock.unlock();
  if (!key) {
    std::string facts = fmt::format("{} {}", commonKey, static_cast<int>(unit.level));
    llvm::raw_string_ostream stream(facts);
    llvm::WriteBitcodeToFile(*module, stream);
    key = ObjectCache::digest(facts);
    if (std::optional<std::string> cached = cache.find(*key))
      return *cached;
  }
  compiler.optimize(*module, unit.level);
  std::string object = compiler.emitObject(*module, unit.level);
  cache.store(*key, object);
  return object;
}

} // namespace monocc

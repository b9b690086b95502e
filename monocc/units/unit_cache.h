#pragma once

#include "monocc/units/method_compiler.h"
#include "monocc/units/object_cache.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <mutex>

namespace monocc {

/// Gives units' objects from the cache, and compiles those that it lacks.
class UnitCache {
public:
  UnitCache(BodyProvider &provider, const Target &target, const ObjectCache &cache, const std::string &compilerId);

  /// A hash of what all units depend on: monocc, the processor, the framework and the runtime settings.
  const std::string &context() const { return commonKey; }

  struct Result {
    std::string object;
    bool wasCached;
  };
  /// The caller has the type system to itself. If that is by a lock, it is released for the steps that do not need it.
  Result objectFor(const Unit &unit, MethodCompiler &compiler, std::unique_lock<std::mutex> *lock);

  // The steps of that, of which only `keyByName` and `lower` need the type system.
  struct Lowered {
    const Unit &unit;
    std::unique_ptr<llvm::LLVMContext> context;
    std::unique_ptr<llvm::Module> module;
    std::optional<std::string> key;
    bool isStored; ///< The cache keeps its template even if no other instantiation can use it.
  };
  /// The framework's code follows from its name, so finding it needs no lowering, and all programs share it.
  std::optional<std::string> keyByName(const Unit &unit) const;
  std::optional<std::string> findByName(const std::optional<std::string> &key) const;
  Lowered lower(const Unit &unit, std::optional<std::string> key, MethodCompiler &compiler);
  Result objectFor(Lowered lowered, MethodCompiler &compiler);

private:
  std::string withFeatures(const std::string &key) const;
  Result templateFor(llvm::Module &module, const Unit &unit, bool isStored, MethodCompiler &compiler);

  BodyProvider &provider;
  const ObjectCache &cache;
  std::string commonKey;
  unsigned dynamicMethods = 0;

  std::mutex templatesLock;
  /// Those of generic methods, by a hash of the module.
  boost::unordered_flat_map<std::string, Result> templates;
};

/// What decides a unit's code, besides its facts and the assemblies that it comes from.
std::string describePlan(const Unit &unit, BodyProvider &provider);

/// Each method, and whether its unit had facts.
using VisitedBodies = boost::unordered_flat_set<std::pair<Method *, bool>>;

/// Visits every managed symbol that the unit's object can refer to, some of them more than once. It passes over the
/// bodies in `visited`, and adds the others.
void forEachSymbolOf(const Unit &unit, BodyProvider &provider, VisitedBodies &visited,
                     llvm::function_ref<void(const ir::Symbol &)> visit);

} // namespace monocc

#include "monocc/units/unit_cache.h"

#include "frontend/import/expansions.h"
#include "monocc/facts/indirect_calls.h"
#include "monocc/lower/implicit_calls.h"
#include "monocc/units/object_templates.h"

#include <llvm/ADT/ScopeExit.h>
#include <llvm/Bitcode/BitcodeWriter.h>

namespace monocc {
namespace {

template <class Work> auto unlocked(std::unique_lock<std::mutex> *lock, Work work) {
  if (!lock)
    return work();
  lock->unlock();
  llvm::scope_exit relock([&] { lock->lock(); });
  return work();
}

std::string digestOf(const llvm::Module &module) {
  llvm::SmallString<0> bitcode;
  llvm::BitcodeWriter writer(bitcode);
  writer.writeModule(module);
  writer.writeStrtab();
  return ObjectCache::digest(bitcode.str());
}

} // namespace

UnitCache::UnitCache(BodyProvider &provider, const Target &target, const ObjectCache &cache,
                     const std::string &compilerId)
    : provider(provider), cache(cache) {
  const Application &application = provider.types.application;
  std::string facts =
      fmt::format("{} {} {} {} {}", compilerId, target.cpu(), target.features(),
                  asText(provider.types.coreLib().metadata.guid(col::moduleId, 1)), settingsThatFold(application));
  // Frameworks mostly have one version, and then a console program and a web service share their objects.
  for (const Framework &framework : application.frameworks)
    if (&framework == &application.frameworks.front() || framework.version != application.frameworks.front().version)
      facts += framework.version;
  commonKey = ObjectCache::digest(facts);
}

std::optional<std::string> UnitCache::keyByName(const Unit &unit) const {
  const UnitOptions &options = unit.options;
  bool followsFromName = options.shared ? !unit.method->isUserCode() : unit.method->isProgramIndependent();
  if (!followsFromName || options.facts || options.isInstrumented)
    return std::nullopt;
  return ObjectCache::digest(commonKey + describePlan(unit, provider));
}

std::string UnitCache::withFeatures(const std::string &key) const {
  return ObjectCache::digest(key + provider.options.features.text());
}

/// Little code depends on the features, and only lowering shows which does, so the cache is asked both ways.
std::optional<std::string> UnitCache::findByName(const std::optional<std::string> &key) const {
  if (!key)
    return std::nullopt;
  std::optional<std::string> common = cache.find(*key);
  return common ? common : cache.find(withFeatures(*key));
}

UnitCache::Result UnitCache::objectFor(const Unit &unit, MethodCompiler &compiler, std::unique_lock<std::mutex> *lock) {
  std::optional<std::string> key = keyByName(unit);
  if (std::optional<std::string> cached = key ? unlocked(lock, [&] { return findByName(key); }) : std::nullopt)
    return {std::move(*cached), true};
  Lowered lowered = lower(unit, std::move(key), compiler);
  return unlocked(lock, [&] { return objectFor(std::move(lowered), compiler); });
}

UnitCache::Lowered UnitCache::lower(const Unit &unit, std::optional<std::string> key, MethodCompiler &compiler) {
  // A program can make dynamic methods without end, and only those of its start are likely to be made again.
  constexpr unsigned maxStoredDynamicMethods = 2000;
  dynamicMethods += unit.method->isDynamicMethod();
  bool isStored = !key && (!unit.method->isDynamicMethod() || dynamicMethods <= maxStoredDynamicMethods);

  auto context = std::make_unique<llvm::LLVMContext>();
  context->setDiscardValueNames(true);
  uint64_t featureUses = provider.featureUseCount();
  std::unique_ptr<llvm::Module> module = compiler.lower(unit, provider, *context);
  if (key && provider.featureUseCount() != featureUses)
    key = withFeatures(*key);
  return {unit, std::move(context), std::move(module), std::move(key), isStored};
}

UnitCache::Result UnitCache::objectFor(Lowered lowered, MethodCompiler &compiler) {
  std::vector<std::string> names = takeSymbolNames(*lowered.module);
  auto [object, wasCached] = templateFor(*lowered.module, lowered.unit, lowered.isStored, compiler);
  object = instantiateTemplate(std::move(object), names);
  if (lowered.key)
    cache.storeSoon(*lowered.key, object);
  return {std::move(object), wasCached};
}

UnitCache::Result UnitCache::templateFor(llvm::Module &module, const Unit &unit, bool isStored,
                                         MethodCompiler &compiler) {
  auto compile = [&] {
    compiler.optimize(module, unit.level);
    return compiler.emitObject(module, unit.level);
  };
  // A module has its method's name for stack traces, so only another instantiation is likely to be the same.
  bool mayRecur = unit.method->isInstantiation() && !unit.options.shared;
  if (!mayRecur && !isStored)
    return {compile(), false};

  std::string key =
      ObjectCache::digest(fmt::format("{} {} {}", commonKey, static_cast<int>(unit.level), digestOf(module)));
  if (std::scoped_lock held(templatesLock); templates.contains(key))
    return templates.at(key);

  std::optional<std::string> stored = cache.find(key);
  Result result{stored ? *stored : compile(), stored.has_value()};
  if ((isStored || !unit.method->isTransient()) && !stored)
    cache.storeSoon(key, result.object);
  if (std::scoped_lock held(templatesLock); mayRecur)
    templates.try_emplace(key, result);
  return result;
}

std::string describePlan(const Unit &unit, BodyProvider &provider) {
  const UnitOptions &options = unit.options;
  if (options.shared)
    return options.shared->name;
  std::string facts = fmt::format("{} {} {}", static_cast<int>(unit.level), unit.method->symbolName(),
                                  provider.bodyOf(unit.method).unsupported);
  facts +=
      fmt::format(" {} {} {} {} {}", options.leavesLongLoops, options.emitsDwarf, options.countsBranches,
                  options.threadAccess.has_value(), options.threadAccess.value_or(ThreadAccess()).offset.value_or(0));
  for (auto [method, isForced] : unit.inlinees)
    facts += fmt::format("\n{} {}", isForced, method->symbolName());
  for (auto [method, borrowed, invoked] : unit.borrowers)
    facts += fmt::format("\n{} borrows {} {}", method->symbolName(), borrowed, invoked);
  return facts;
}

void forEachSymbolOf(const Unit &unit, BodyProvider &provider, VisitedBodies &visited,
                     llvm::function_ref<void(const ir::Symbol &)> visit) {
  bool isFirst = visited.empty();
  auto add = [&](const ir::Symbol &symbol) {
    if (symbol && symbol.kind() != ir::Symbol::Kind::Runtime)
      visit(symbol);
  };
  auto addBody = [&](Method *method) {
    if (!visited.emplace(method, unit.options.facts != nullptr).second)
      return;
    const ir::Function &body = provider.bodyOf(method);
    add(ir::Symbol::code(method));
    body.forEachInstruction([&](const ir::Instruction &instruction) {
      add(instruction.symbol);
      if (!unit.options.facts || !canBeGuarded(body, instruction))
        return;
      for (const CallTargets::Candidate &candidate : unit.options.facts->targetsOf(body, instruction).candidates) {
        add(ir::Symbol::code(candidate.target));
        add(candidate.receiver ? ir::Symbol::record(candidate.receiver) : ir::Symbol());
      }
    });
    for (const ir::Clause &clause : body.clauses)
      add(ir::Symbol::record(clause.catchType ? clause.catchType : provider.types.primitive(ElementType::Object)));
  };
  addBody(unit.method);
  for (const Inlinee &inlinee : unit.inlinees)
    addBody(inlinee.method);
  for (Method *entry : continuationsOf(unit, provider))
    add(ir::Symbol::code(entry));
  if (!isFirst)
    return;
  for (const ManagedHelper &helper : implicitHelpers)
    add(ir::Symbol::code(provider.types.helper(helper)));
  add(ir::Symbol::record(provider.types.primitive(ElementType::String)));
}

} // namespace monocc

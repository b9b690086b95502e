#include "jit/framework_compiler.h"

#include "frontend/corelib/corelib_check.h"
#include "frontend/import/expansions.h"
#include "frontend/uses/method_list.h"
#include "jit/tiering/tiered_compiler.h"
#include "monocc/intrinsics/intrinsics.h"

namespace monocc {
namespace {

/// It has no code of its own, so the runtime's library stands in for its entry assembly.
Application applicationWithEveryFramework(const Installation &installation) {
  Application application(installation.runtimeLibrary());
  try {
    application.addFramework("Microsoft.AspNetCore.App");
  } catch (const Error &) { // NOLINT(bugprone-empty-catch): it need not be installed.
  }
  return application;
}

/// Without a method that can use the terminal, a program's start can show its progress there.
bool belongsInImage(Method *method, BodyProvider &provider) try {
  return provider.bodyOf(method).unsupported.empty() && !mayUseTerminal(method, provider);
} catch (const Error &) {
  return false; // It needs an assembly that only a package has.
}

} // namespace

std::string frameworkImageKey(const Installation &installation, const Target &target, TypeSystem &types) {
  return ObjectCache::digest(fmt::format("framework {} {} {} {} {} {}", installation.id, target.cpu(),
                                         target.features(), asText(types.coreLib().metadata.guid(col::moduleId, 1)),
                                         types.application.frameworks.front().version,
                                         types.application.isEnabled(resourceKeysSetting)));
}

CompiledFramework compileFramework(const Installation &installation, const ObjectCache &cache, ProgressLine *line) {
  TierTargets targets;
  TypeSystem types(applicationWithEveryFramework(installation), installation.runtimeLibrary(),
                   targets.quick.vectorSize());
  ImportOptions options = importOptionsFor(targets.quick);
  options.features = RuntimeFeatures::withJit(types.application, /*hasEvents=*/false);
  BodyProvider provider(types, options);
  checkCoreLib(types, provider.patches);

  std::vector<Method *> methods = readMethodList(readFile(installation.startUpMethodList()), types);
  std::erase_if(methods, [&](Method *method) { return !belongsInImage(method, provider); });

  // The collector has been told of its roots, so it is never freed.
  auto &image = *new LiveImage(provider, *new Arena(Arena::Placement::Framework), nullptr);
  EngineLock lock;
  StartUpProgress progress(provider, line);
  TieredCompiler(targets, provider, cache, image, lock, {.compilerId = installation.id, .progress = progress})
      .precompile(methods);
  progress.end();

  std::string key = frameworkImageKey(installation, targets.quick, types);
  return {key, FrameworkImage::save(image, key)};
}

} // namespace monocc

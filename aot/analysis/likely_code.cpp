#include "aot/analysis/likely_code.h"

#include "frontend/metadata/method_body.h"

#include <llvm/ADT/StringExtras.h>

namespace monocc {
namespace {

/// The framework's methods that are not in the list are compiled if they are this near to the program's own code, or
/// else while they are few, so a small program is compiled whole. The search is breadth first.
constexpr unsigned nearDistance = 3;
constexpr size_t maxUnlisted = 3'000, maxOfPackages = 30'000;

/// An optimised caller would inline it.
bool isSmall(const Method *method) {
  constexpr uint32_t mostBytes = 16;
  const MethodDefinition &definition = *method->definition;
  return !definition.hasIl() || method->hasImplFlag(MethodImplFlags::aggressiveInlining) ||
         readMethodBody(definition.metadata(), definition.token.row()).codeSize <= mostBytes;
}

} // namespace

LikelyCode::LikelyCode(BodyProvider &provider, const std::filesystem::path &list) : provider(provider) {
  std::string text = readFile(list);
  // A line has a type, and then its methods, with tabs between.
  for (llvm::StringRef line : llvm::split(text, '\n')) {
    auto [type, methods] = line.split('\t');
    for (llvm::StringRef method : llvm::split(methods, '\t'))
      names.insert((type + ":" + method).str());
  }
}

bool LikelyCode::isListed(Method *method) {
  auto [entry, isNew] = listed.try_emplace(method->definition);
  if (isNew) {
    // An explicit implementation's name has its interface's, with arguments.
    std::string_view name = method->name().substr(method->name().rfind('.', method->name().size() - 1) + 1);
    entry->second = names.contains(fmt::format("{}:{}", method->definition->owner.fullName(), name));
  }
  return entry->second;
}

bool LikelyCode::isExpected(Method *method) { return method->isUserCode() || isListed(method); }

bool LikelyCode::admits(Method *method, Method *caller, bool isDirect) {
  if (!method->definition)
    return true;
  Assembly &assembly = method->definition->owner.assembly;
  if (&assembly == &provider.types.entryAssembly())
    return true;
  if (!assembly.inFramework)
    return ++ofPackages <= maxOfPackages;

  auto ofCaller = distances.find(caller);
  bool isCallerOwn =
      caller && caller->definition && &caller->definition->owner.assembly == &provider.types.entryAssembly();
  unsigned distance = isCallerOwn ? 1 : ofCaller != distances.end() ? ofCaller->second + 1 : nearDistance + 1;
  if (isDirect && distance <= nearDistance) {
    distances[method] = distance;
    return true;
  }
  // Without these, the JIT would be started for the commonest things, such as a throw.
  bool isRuntimes = &assembly == &provider.types.runtimeLibrary();
  return isRuntimes || isListed(method) || (isDirect && (isSmall(method) || (caller && caller->isUserCode()))) ||
         ++unlisted <= maxUnlisted;
}

} // namespace monocc

#include "aot/analysis/unsupported_calls.h"

#include "aot/analysis/source_position.h"

#include <set>

namespace monocc {
namespace {

struct Limit {
  std::string_view type, method, consequence;
};

constexpr std::string_view
    emits = "a closed executable has no Reflection.Emit; build it with --jit",
    loads = "a closed executable cannot load an assembly; build it with --jit",
    instantiates =
        "a closed executable has only the instantiations that it was built with; build it with --jit, or note them "
        "with `monocc run --record FILE` and build with `--uses FILE`";

constexpr Limit limits[] = {
    {"System.Reflection.Emit.DynamicMethod", ".ctor", emits},
    {"System.Reflection.Emit.AssemblyBuilder", "DefineDynamicAssembly", emits},
    {"System.Reflection.MethodBase", "GetMethodBody", "a closed executable has no IL; build it with --jit"},
    {"System.Reflection.Assembly", "LoadFrom", loads},
    {"System.Reflection.Assembly", "LoadFile", loads},
    {"System.Runtime.Loader.AssemblyLoadContext", "LoadFromAssemblyPath", loads},
    {"System.Runtime.Loader.AssemblyLoadContext", "LoadFromStream", loads},
    {"System.Type", "MakeGenericType", instantiates},
    {"System.RuntimeType", "MakeGenericType", instantiates}, // A call on `typeof` is devirtualised.
    {"System.Reflection.MethodInfo", "MakeGenericMethod", instantiates},
};

/// Empty if nothing is wrong with calling it.
std::string_view limitOf(const ir::Symbol &callee, BodyProvider &provider) {
  Method *method = callee.method();
  if (!method->definition || method->isUserCode() || provider.isLeftToJit(method))
    return "";
  for (const Limit &limit : limits)
    if (!provider.options.features.hasJit && limit.method == method->name() &&
        limit.type == method->definition->owner.fullName())
      return limit.consequence;
  return callee.kind() == ir::Symbol::Kind::Code ? std::string_view(provider.bodyOf(method).unsupported) : "";
}

} // namespace

std::vector<Error> findUnsupportedCalls(BodyProvider &provider, const Reachability &reachable, bool hasUses) {
  std::vector<Error> warnings;
  std::set<std::string_view> reported{""};
  if (hasUses)
    reported.insert(instantiates);
  for (Method *caller : reachable.methods()) {
    if (!caller->isUserCode())
      continue;
    provider.bodyOf(caller).forEachInstruction([&](const ir::Instruction &call) {
      if (call.op != ir::Op::Call && call.op != ir::Op::CallVirtual)
        return;
      if (std::string_view limit = limitOf(call.symbol, provider); reported.insert(limit).second)
        warnings.push_back(Error("{}: '{}' calls '{}', which may throw: {}",
                                 sourcePositionOf(caller).value_or(caller->definition->owner.assembly.path()),
                                 caller->traceName(), call.symbol.method()->traceName(), limit)
                               .note(reachable.describePath(caller)));
    });
  }
  return warnings;
}

} // namespace monocc

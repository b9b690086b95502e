#include "aot/compile/listed_names.h"

#include "monocc/abi/link_names.h"

#include <llvm/ADT/StringRef.h>

namespace monocc {
namespace {

std::string withoutAssembliesOrParameters(llvm::StringRef linkName) {
  std::string name;
  for (llvm::StringRef rest = linkName.rsplit(" (").first; !rest.empty();) {
    auto [before, after] = rest.split('[');
    name += before;
    bool isOfArray = after.starts_with(']') || after.starts_with(',') || after.starts_with('*');
    name += isOfArray ? "[" : "";
    rest = isOfArray ? after : after.split(']').second;
  }
  return name;
}

} // namespace

std::string listedNameOf(Method *method, OptLevel level, bool isShared) {
  const TypeDefinition *type = method->definition ? &method->definition->owner : nullptr;
  bool isOwn = type && &type->assembly == &method->owner->system.entryAssembly();
  if (!type || (isOwn && !isShared))
    return linkName(ir::Symbol::code(method));
  if (level != OptLevel::None) {
    std::string name = linkName(ir::Symbol::code(method));
    return type->assembly.inFramework ? withoutAssembliesOrParameters(name) : name;
  }
  return fmt::format("{}:{}", type->fullName(), type->assembly.inFramework ? "(cold methods)" : method->name());
}

} // namespace monocc

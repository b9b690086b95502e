#include "frontend/types/entry_point.h"

#include "frontend/types/type_system.h"

namespace monocc {

Method *checkedEntryPoint(Assembly &assembly) {
  Method *main = assembly.entryPoint();
  if (!main)
    throw Error("{}: it has no entry point, so it is a library", assembly.path())
        .note("use the program that refers to it, or build it with --emit obj, asm, llvm, mono or ir");
  const Signature &signature = main->signature();
  ElementType result = signature.result->code;
  bool takesArguments =
      signature.parameters == std::vector{assembly.system.vector(assembly.system.primitive(ElementType::String))};
  if (!main->isStatic() || main->owner->isOpen || (!signature.parameters.empty() && !takesArguments) ||
      (result != ElementType::Void && result != ElementType::I4 && result != ElementType::U4))
    throw Error("{}: its entry point '{}' does not have the signature of Main", assembly.path(), main->symbolName());
  return main;
}

std::vector<Method *> plainMethodsOf(Assembly &assembly) {
  std::vector<Method *> methods;
  for (uint32_t row : assembly.metadata.rows(Table::MethodDef)) {
    MethodDefinition &method = assembly.methodDefinition(row);
    if (method.owner.genericParameters.empty() && method.hasIl() &&
        assembly.metadata.rowsOwnedBy(col::genericOwner, method.token).empty())
      methods.push_back(assembly.system.method(method.owner.openType(), method));
  }
  return methods;
}

} // namespace monocc

#include "frontend/types/validation.h"

#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/type_system.h"

namespace monocc {
namespace {

[[noreturn]] void refuse(Type *type, const MethodDefinition &method, std::string_view fault) {
  throw Error("Method '{}' in type '{}' from assembly '{}' {}.", method.name, type->definition->fullName(),
              type->definition->assembly.displayName(), fault);
}

void checkBody(Type *type, const MethodDefinition &method) {
  constexpr uint8_t hasThis = 0x20;
  if (method.isStatic() && method.metadata().blob(col::methodSignature, method.token.row()).peek() & hasThis)
    refuse(type, method, "is static but has a receiver");
  bool isSupplied = method.flags & MethodFlags::pinvoke || method.implFlags & MethodImplFlags::internalCall ||
                    (method.implFlags & MethodImplFlags::codeTypeMask) == MethodImplFlags::runtime;
  if (!method.isAbstract() && !isSupplied && !method.hasIl())
    refuse(type, method, "does not have an implementation");
  if (method.isAbstract() && !method.isVirtual())
    refuse(type, method, "is abstract but not virtual");
  if (method.isVirtual() && method.isStatic() && !type->isInterface())
    refuse(type, method, "is both virtual and static");
}

void checkExplicitOverrides(Type *type) {
  Assembly &assembly = type->definition->assembly;
  std::map<Method *, Method *> bodies;
  for (uint32_t row : assembly.metadata.rowsOwnedBy(col::overrideOwner, type->definition->token)) {
    Method *body = assembly.resolveMethod(assembly.metadata.token(col::overrideBody, row), type->context());
    Method *declared = assembly.resolveMethod(assembly.metadata.token(col::overrideDeclaration, row), type->context());
    if (!declared->isVirtual() || !isAssignable(type, declared->owner))
      refuse(type, *body->definition, "overrides a method that the type does not inherit, or that is not virtual");
    if (body == declared || bodies.try_emplace(declared, body).first->second != body)
      refuse(type, *body->definition, "overrides itself, or a method that has another override");
    if (!body->isVirtual() && !body->isStatic())
      refuse(type, *body->definition, "must be virtual to override another");

    Signature own = body->definition->signatureIn(body->owner->arguments),
              wanted = declared->definition->signatureIn(declared->owner->arguments);
    if (own.result->isReference() && !declared->owner->isInterface())
      own.result = wanted.result; // It may be covariant.
    if (own != wanted)
      refuse(type, *body->definition, "does not have the signature of the method that it overrides");
  }
}

void checkImplementations(Type *type) {
  for (MethodDefinition *method : vtableOf(type))
    if (method->isAbstract())
      refuse(type, *method, "does not have an implementation");
  for (Type *interface : type->interfaces())
    for (MethodDefinition *method : interface->definition->methods())
      if (method->isAbstract() &&
          !resolveVirtual(type, type->system.method(interface, *method, method->genericParameters())))
        refuse(type, *method, "does not have an implementation");
}

} // namespace

void validateType(Type *type) {
  type->interfaces();
  if (type->isInterface() && type->base())
    throw Error("The interface '{}' cannot have a base class.", type->definition->fullName());
  if (!type->isOpen)
    type->layout();
  for (MethodDefinition *method : type->definition->methods())
    checkBody(type, *method);
  checkExplicitOverrides(type);
  if (!type->isAbstract() && type->base())
    checkImplementations(type);
}

} // namespace monocc

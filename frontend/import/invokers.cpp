#include "frontend/import/invokers.h"

#include "frontend/types/dispatch.h"
#include "frontend/types/type_system.h"

namespace monocc {
namespace {

using Role = Method::Role;

Type *passedAs(Type *type) {
  if (type->isReference())
    return type->system.primitive(ElementType::Object);
  return type->isValueType() ? type->underlying() : type->system.primitive(ElementType::I);
}

Method *forObjects(Method *method) {
  Type *owner = method->owner;
  if (owner->code == ElementType::String && method->isConstructor())
    for (MethodDefinition *factory : owner->definition->methods())
      if (factory->name == "Ctor" && factory->formalSignature().parameters == method->signature().parameters)
        return owner->system.method(owner, *factory);
  return entryForObjects(method);
}

} // namespace

Method *entranceOf(Method *method, Entrance entrance) {
  if (!method->definition)
    return method;
  switch (entrance) {
  case Entrance::Direct: break;
  case Entrance::ForObjects: return forObjects(method);
  case Entrance::Virtual: return method->as(Role::VirtualThunk);
  case Entrance::Pointer:
    if (method->definition->hasAttribute({"System.Runtime.InteropServices", "UnmanagedCallersOnlyAttribute"}))
      return method->as(Role::NativeEntry);
    break;
  case Entrance::DelegateOpen: return method->as(Role::DelegateOpen);
  case Entrance::DelegatePacking: return method->as(Role::DelegatePacking);
  }
  return method;
}

Type *shapeOf(Signature signature) {
  signature.result = passedAs(signature.result);
  for (Type *&parameter : signature.parameters)
    parameter = passedAs(parameter);
  return signature.result->system.functionPointer(signature);
}

Method *invokerOf(Method *method) {
  return method->owner->system.helper(managed::Invocation::CallWithShape, {shapeOf(method->flatSignature())});
}

} // namespace monocc

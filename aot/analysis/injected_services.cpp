#include "aot/analysis/injected_services.h"

namespace monocc {
namespace {

/// A decorator can ask for a service over its own type, and so on without end.
constexpr uint32_t maxNesting = 4;

bool isConcreteClass(Type *type) {
  return type->code == ElementType::Class && !type->isAbstract() && !type->isDelegate();
}

} // namespace

void InjectedServices::noteNamed(Type *type) {
  if (!type->isOpen) {
    provide(type);
    return request(type);
  }
  if (!type->isGenericDefinition() || !isConcreteClass(type) || type->definition->assembly.isCoreLib() ||
      !provided.insert(type).second)
    return;
  for (Type *implemented : type->interfaces()) {
    if (implemented->arguments != type->arguments || implemented->definition->assembly.isCoreLib())
      continue;
    Service &service = services[implemented->definition];
    service.implementations.push_back(type->definition);
    for (Type *wanted : std::vector(service.requests))
      provide(type->system.instantiate(*type->definition, wanted->arguments));
  }
}

void InjectedServices::provide(Type *type) {
  if (!isConcreteClass(type) || type->definition->assembly.isCoreLib() || !provided.insert(type).second)
    return;
  for (MethodDefinition *definition : type->definition->methods()) {
    // Of a class that is made, middleware has its `Invoke` called, and options have their properties bound.
    bool isConstructor = definition->name == ".ctor";
    bool isConventional = definition->isPublic() && !definition->isStatic() &&
                          (definition->name.starts_with("Invoke") || definition->name.starts_with("get_") ||
                           definition->name.starts_with("set_"));
    if ((!isConstructor && !isConventional) || definition->formalSignature().genericCount > 0)
      continue;
    Method *method = type->system.method(type, *definition);
    if (!likely.isExpected(method) || (!isConstructor && method->isUserCode()))
      continue;
    roots.invoke(method);
    if (isConstructor)
      for (Type *parameter : method->signature().parameters)
        request(parameter);
  }
}

void InjectedServices::request(Type *type) {
  if (!type->isInterface() || type->arguments.empty() || type->nesting > maxNesting || !requested.insert(type).second)
    return;
  if (type->is("System.Collections.Generic", "IEnumerable`1") && type->arguments[0]->isReference()) {
    roots.allocate(type->system.vector(type->arguments[0]));
    return request(type->arguments[0]);
  }
  Service &service = services[type->definition];
  service.requests.push_back(type);
  for (TypeDefinition *implementation : std::vector(service.implementations))
    provide(type->system.instantiate(*implementation, type->arguments));
}

} // namespace monocc

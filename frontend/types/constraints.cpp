// Constraints on generic parameters (ECMA-335 II.10.1.7). The compiler trusts IL to meet them; reflection has to check.
#include "frontend/types/constraints.h"

#include "frontend/types/casting.h"
#include "frontend/types/type_system.h"

#include <algorithm>

namespace monocc {
namespace {

constexpr Column constraintOwner{Table::GenericParamConstraint, 0}, constraintType{Table::GenericParamConstraint, 1};
constexpr uint32_t referenceType = 4, valueType = 8, defaultConstructor = 0x10, allowsByRefLike = 0x20;

uint32_t flagsOf(Type *parameter) {
  return parameter->definition->assembly.metadata.number(col::genericFlags, parameter->parameterToken().row());
}

std::vector<Type *> constraintsIn(Type *parameter, const GenericContext &context) {
  Assembly &assembly = parameter->definition->assembly;
  std::vector<Type *> constraints;
  for (uint32_t row : assembly.metadata.rowsOwnedBy(constraintOwner, parameter->parameterToken()))
    constraints.push_back(assembly.resolveType(assembly.metadata.token(constraintType, row), context));
  return constraints;
}

/// Whether every type that the argument can stand for has the property. For a parameter, its constraints must say so.
template <class Test> bool implies(Type *argument, Test test) {
  TypeSystem::Recursion guard(*argument);
  return test(argument) || (argument->isParameter() && std::ranges::any_of(constraintsOf(argument), [&](Type *bound) {
                              return implies(bound, test);
                            }));
}

bool isKnownReference(Type *argument) {
  if (!argument->isParameter())
    return argument->isReference();
  return (flagsOf(argument) & referenceType) || implies(argument, [](Type *bound) {
           return bound->isReference() && !bound->isInterface() && bound->code != ElementType::Object &&
                  !bound->is("System", "ValueType") && !bound->is("System", "Enum");
         });
}

bool isKnownValue(Type *argument) {
  return argument->isParameter() ? flagsOf(argument) & valueType : argument->isValueType() && !argument->isNullable();
}

bool isConstructible(Type *argument) {
  if (argument->isParameter())
    return flagsOf(argument) & (defaultConstructor | valueType);
  Method *constructor = argument->defaultConstructor();
  return constructor ? constructor->definition->isPublic() && !argument->isAbstract() : argument->isValueType();
}

bool allows(Type *parameter, Type *argument, const GenericContext &context) {
  uint32_t flags = flagsOf(parameter);
  if (((flags & referenceType) && !isKnownReference(argument)) || ((flags & valueType) && !isKnownValue(argument)) ||
      ((flags & defaultConstructor) && !isConstructible(argument)) ||
      (!(flags & allowsByRefLike) && argument->isByRefLike()))
    return false;
  return std::ranges::all_of(constraintsIn(parameter, context), [&](Type *constraint) {
    return constraint->code == ElementType::Object ||
           (constraint->is("System", "ValueType") && isKnownValue(argument)) ||
           implies(argument, [&](Type *bound) { return isAssignable(bound, constraint); });
  });
}

} // namespace

std::vector<Type *> constraintsOf(Type *parameter) {
  std::vector<Type *> ofMethod =
      parameter->declaringMethod ? parameter->declaringMethod->genericParameters() : std::vector<Type *>();
  return constraintsIn(parameter, {parameter->definition->openType()->arguments, ofMethod});
}

std::optional<int32_t> findViolation(TypeList parameters, TypeList arguments, const GenericContext &context) {
  for (size_t index = 0; index < parameters.size(); ++index)
    if (!allows(parameters[index], arguments[index], context))
      return index;
  return std::nullopt;
}

} // namespace monocc

#include "aot/analysis/json_converters.h"

namespace monocc {
namespace {

constexpr std::string_view converterSpace = "System.Text.Json.Serialization.Converters";
/// A wrong guess costs the build a tenth of a second, and the JIT makes up for one that is missing.
constexpr size_t maxConverters = 64;
/// The serialiser has one converter for constructors of up to this many parameters, and pads the list with `object`.
constexpr size_t smallParameterCount = 4;

/// One of the program's own types that has an automatic property.
bool isData(Type *type) {
  return type->isNamed() && &type->definition->assembly == &type->system.entryAssembly() && !type->isAbstract() &&
         !type->isByRefLike() && std::ranges::any_of(type->instanceFields(), [](Field *field) {
           return field->name.ends_with(">k__BackingField");
         });
}

} // namespace

bool JsonConverters::isFactory(Type *type) {
  return type->isNamed() && type->definition->name == QualifiedName{converterSpace, "ObjectConverterFactory"};
}

void JsonConverters::addForMethodsOf(Type *type) {
  for (MethodDefinition *definition : type->definition->methods()) {
    const Signature &signature = definition->formalSignature();
    addFor(signature.result);
    for (Type *parameter : signature.parameters)
      addFor(parameter);
  }
}

void JsonConverters::addFor(Type *type) {
  if (type->isOpen || !seen.insert(type).second)
    return;
  if (isData(type))
    addForObject(type);
  for (Type *argument : type->arguments)
    addFor(argument);

  if (type->isVector() && isData(type->element)) {
    addFor(type->element);
    add("ArrayConverter`2", {type, type->element});
  } else if (type->is("System.Collections.Generic", "List`1") && isData(type->arguments[0])) {
    add("ListOfTConverter`2", {type, type->arguments[0]});
  } else if (type->is("System.Collections.Generic", "IEnumerable`1") && isData(type->arguments[0])) {
    add("IEnumerableOfTConverter`2", {type, type->arguments[0]});
  }
}

/// The serialiser takes the public constructor without parameters, or else the only public one.
void JsonConverters::addForObject(Type *type) {
  std::vector<Method *> constructors;
  for (MethodDefinition *definition : type->definition->methods())
    if (definition->name == ".ctor" && definition->isPublic())
      constructors.push_back(type->system.method(type, *definition));
  if (type->isValueType() || constructors.size() != 1 || constructors[0]->signature().parameters.empty())
    return add("ObjectDefaultConverter`1", {type});

  std::vector<Type *> arguments = constructors[0]->signature().parameters;
  if (arguments.size() > smallParameterCount)
    return add("LargeObjectWithParameterizedConstructorConverterWithReflection`1", {type});
  if (std::ranges::any_of(arguments,
                          [](Type *one) { return one->isByRef() || one->isPointer() || one->isByRefLike(); }))
    return;
  arguments.resize(smallParameterCount, type->system.primitive(ElementType::Object));
  arguments.insert(arguments.begin(), type);
  add("SmallObjectWithParameterizedConstructorConverter`5", arguments);
}

void JsonConverters::add(std::string_view converter, const std::vector<Type *> &arguments) {
  // Another version of the serialiser may have other names.
  TypeDefinition *definition = serializer.findType({converterSpace, converter});
  if (!definition || ++count > maxConverters)
    return;
  Type *type = serializer.system.instantiate(*definition, arguments);
  for (MethodDefinition *method : definition->methods())
    if (method->name == ".ctor")
      invoke(serializer.system.method(type, *method));
}

} // namespace monocc

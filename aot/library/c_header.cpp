#include "aot/library/c_header.h"

#include "aot/library/c_names.h"
#include "aot/library/exports.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/native_layout.h"

#include <set>

namespace monocc {
namespace {

constexpr std::pair<ElementType, const char *> primitiveNames[] = {
    {ElementType::Void, "void"},   {ElementType::Boolean, "bool"}, {ElementType::Char, "uint16_t"},
    {ElementType::I1, "int8_t"},   {ElementType::U1, "uint8_t"},   {ElementType::I2, "int16_t"},
    {ElementType::U2, "uint16_t"}, {ElementType::I4, "int32_t"},   {ElementType::U4, "uint32_t"},
    {ElementType::I8, "int64_t"},  {ElementType::U8, "uint64_t"},  {ElementType::I, "intptr_t"},
    {ElementType::U, "uintptr_t"}, {ElementType::R4, "float"},     {ElementType::R8, "double"},
};

/// Gives out each identifier once.
class Scope {
public:
  std::string claim(std::string_view wanted) {
    std::string name = asIdentifier(wanted);
    while (!taken.insert(name).second)
      name += '_';
    return name;
  }

private:
  std::set<std::string> taken;
};

bool isStruct(Type *type) { return ir::kindOf(type) == ir::Kind::Struct; }

/// What C# makes for `fixed int items[4]`.
bool isFixedBuffer(Type *type) {
  return isStruct(type) && type->definition->name.name.ends_with("e__FixedBuffer") &&
         type->instanceFields().size() == 1;
}

/// A property's field is `<Name>k__BackingField`.
std::string_view sourceNameOf(Field *field) {
  return field->name.starts_with('<') ? field->name.substr(1, field->name.find('>') - 1) : field->name;
}

class HeaderWriter {
public:
  HeaderWriter(Assembly &assembly, bool marshals) : assembly(assembly), marshals(marshals) {}

  std::string write() {
    std::vector<Export> exports = libraryExports(assembly);
    for (const Export &exported : exports)
      globals.claim(exported.name);
    std::string functions;
    for (const Export &exported : exports)
      functions += prototypeOf(exported) + ";\n";
    // Defining a struct can name more of them.
    for (size_t i = 0; i < named.size(); ++i) // NOLINT(modernize-loop-convert)
      define(named[i]);
    return fmt::format("/* Written by monocc from the library's exported methods. */\n"
                       "#pragma once\n\n#include <stdbool.h>\n#include <stdint.h>\n\n"
                       "#ifdef __cplusplus\nextern \"C\" {{\n#endif\n\n{}{}{}{}\n#ifdef __cplusplus\n}}\n#endif\n",
                       typedefs, typedefs.empty() ? "" : "\n", definitions, functions);
  }

private:
  std::string prototypeOf(const Export &exported) {
    const Signature &signature = exported.method->signature();
    // Named first, so that no parameter hides one.
    for (Type *type : signature.parameters)
      declare(type, "");
    Scope scope = globals;
    std::vector<std::string> parameters;
    parameters.reserve(signature.parameters.size());
    for (Type *type : signature.parameters)
      parameters.push_back(declare(type, scope.claim(exported.method->definition->parameterName(parameters.size()))));
    return declare(signature.result, exported.name + parameterList(parameters));
  }

  static std::string parameterList(const std::vector<std::string> &parameters) {
    return parameters.empty() ? "(void)" : fmt::format("({})", fmt::join(parameters, ", "));
  }

  /// What a call through a function pointer makes of the type. Null if the header has no name for that.
  Type *callbackForm(Type *type) const {
    if (marshals && (type->code == ElementType::Boolean || type->code == ElementType::Char))
      return type->system.primitive(type->code == ElementType::Boolean ? ElementType::I4 : ElementType::U1);
    return type->storage().hasReferences || (marshals && !isBlittable(type, marshals)) ? nullptr : type;
  }

  /// C builds a declaration outward from the name.
  std::string declare(Type *type, const std::string &declarator) {
    if (type->code == ElementType::Pointer)
      return declare(type->element->storage().hasReferences ? type->system.primitive(ElementType::Void) : type->element,
                     '*' + declarator);
    if (type->code == ElementType::FunctionPointer) {
      if (static_cast<CallKind>(type->number) != CallKind::Unmanaged ||
          std::ranges::any_of(type->arguments, [&](Type *part) { return !callbackForm(part); }))
        return "void *" + declarator;
      std::vector<std::string> parameters;
      for (Type *parameter : std::span(type->arguments).subspan(1))
        parameters.push_back(declare(callbackForm(parameter), ""));
      return declare(callbackForm(type->arguments[0]), fmt::format("(*{}){}", declarator, parameterList(parameters)));
    }
    return declarator.empty() ? nameOf(type) : nameOf(type) + ' ' + declarator;
  }

  std::string nameOf(Type *type) {
    for (auto [code, name] : primitiveNames)
      if (type->underlying()->code == code)
        return name;
    constexpr uint32_t maxNesting = 32;
    if (type->nesting > maxNesting)
      return "void"; // A pointer to ever larger instantiations must end somewhere.
    auto [entry, isNew] = names.try_emplace(type);
    if (isNew) {
      std::string_view own = type->definition->name.name;
      std::string wanted(own.substr(0, own.find('`')));
      for (Type *argument : type->arguments)
        wanted += '_' + argument->name().substr(argument->name().find_last_of("./") + 1);
      entry->second = globals.claim(wanted);
      typedefs += fmt::format("typedef struct {0} {0};\n", entry->second);
      named.push_back(type);
    }
    return entry->second;
  }

  std::string member(Field *field, Scope &scope) {
    Type *type = field->type();
    uint32_t count = repeatCount(*field->owner);
    bool isArray = count > 1 || isFixedBuffer(type);
    if (isFixedBuffer(type)) {
      Type *element = type->instanceFields()[0]->type();
      count *= type->layout().size / element->storage().size;
      type = element;
    }
    if (isStruct(type))
      define(type);
    declare(type, "");
    std::string name = scope.claim(sourceNameOf(field));
    return declare(type, isArray ? fmt::format("{}[{}]", name, count) : name) + ';';
  }

  /// Fields that C would place as .NET does are listed plainly. Any others each get their offset in a union.
  void define(Type *type) {
    if (!defined.insert(type).second)
      return;
    std::vector<Field *> fields = type->instanceFields();
    std::ranges::sort(fields, {}, [](Field *field) { return std::pair(field->offset(), field->token); });
    const Layout &layout = type->layout();
    uint32_t end = 0, extent = 0, natural = 1;
    bool isInOrder = true;
    for (Field *field : fields) {
      Layout storage = field->type()->storage();
      natural = std::max(natural, storage.alignment);
      isInOrder &= field->offset() == alignUp(end, std::min(storage.alignment, layout.alignment));
      end = field->offset() + storage.size * repeatCount(*type);
      extent = std::max(extent, end);
    }

    for (Field *field : fields)
      if (!isFixedBuffer(field->type()))
        declare(field->type(), "");
    Scope scope = globals;
    std::string members;
    for (Field *field : fields) {
      if (isInOrder)
        members += fmt::format("  {}\n", member(field, scope));
      else if (field->offset() == 0)
        members += fmt::format("    {}\n", member(field, scope));
      else
        members += fmt::format("    struct __attribute__((packed)) {{ uint8_t {}[{}]; {} }};\n", scope.claim("before"),
                               field->offset(), member(field, scope));
    }
    if (!isInOrder)
      members = fmt::format("  __extension__ union {{\n{}  }};\n", members);
    if (uint32_t used = isInOrder ? extent : alignUp(extent, layout.alignment);
        alignUp(used, layout.alignment) < layout.size)
      members += fmt::format("  uint8_t {}[{}];\n", scope.claim("padding"), layout.size - used);

    bool isPacked = layout.alignment<natural, isAligned = layout.alignment> natural || !isInOrder;
    std::string text = fmt::format("struct {} {{\n{}}}{};\n", nameOf(type), members,
                                   isAligned ? fmt::format(" __attribute__((aligned({})))", layout.alignment) : "");
    definitions +=
        isPacked ? fmt::format("#pragma pack(push, {})\n{}#pragma pack(pop)\n\n", layout.alignment, text) : text + '\n';
  }

  Assembly &assembly;
  bool marshals;
  Scope globals;
  std::map<Type *, std::string> names;
  std::vector<Type *> named;
  std::set<Type *> defined;
  std::string typedefs, definitions;
};

} // namespace

std::string cHeaderOf(Assembly &assembly, bool isFreestanding) {
  return HeaderWriter(assembly, !isFreestanding && usesMarshalling(assembly)).write();
}

} // namespace monocc

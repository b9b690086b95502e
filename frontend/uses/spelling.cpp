#include "frontend/uses/spelling.h"

#include <algorithm>
#include <charconv>

namespace monocc {
namespace {

constexpr std::string_view punctuation = "[]<>(),/*&:! ";

/// Writes what would end a name, and any of `others`, as `%` and two hexadecimal digits.
std::string escaped(std::string_view name, std::string_view others = "") {
  std::string text;
  for (char c : name) {
    bool isPlain = c != '%' && static_cast<unsigned char>(c) > ' ' && punctuation.find(c) == std::string_view::npos &&
                   others.find(c) == std::string_view::npos;
    text += isPlain ? std::string(1, c) : fmt::format("%{:02X}", c);
  }
  return text;
}

std::string spellList(TypeList types, char open, char close) {
  std::string text(1, open);
  for (Type *type : types)
    text += (text.size() > 1 ? "," : "") + spell(type);
  return text + close;
}

std::string spellArguments(TypeList types) { return types.empty() ? "" : spellList(types, '<', '>'); }

std::string spellDefinition(const TypeDefinition &definition) {
  std::string own =
      (definition.name.space.empty() ? "" : escaped(definition.name.space) + '.') + escaped(definition.name.name, ".");
  if (definition.enclosing)
    return spellDefinition(*definition.enclosing) + '/' + own;
  return definition.assembly.isCoreLib() ? own : fmt::format("[{}]{}", spell(definition.assembly), own);
}

std::string spellSignature(const Signature &signature) {
  return fmt::format("{} {}", spellList(signature.parameters, '(', ')'), spell(signature.result));
}

/// Overloads that differ only in modifiers are spelled alike, so each after the first also gets its number.
std::string spellOverload(MethodDefinition &method) {
  auto isAlike = [&](MethodDefinition *other) {
    try {
      return other->name == method.name && other->formalSignature() == method.formalSignature();
    } catch (const Error &) {
      return false; // An overload that cannot be loaded is never used.
    }
  };
  const std::vector<MethodDefinition *> &all = method.owner.methods();
  auto earlier = std::count_if(all.begin(), std::ranges::find(all, &method), isAlike);
  return spellSignature(method.formalSignature()) + (earlier ? fmt::format(" #{}", earlier + 1) : "");
}

class Parser {
public:
  Parser(std::string_view text, TypeSystem &types) : rest(text), types(types) {}

  template <class T> T whole(T result) const {
    if (!rest.empty())
      fail("its end");
    return result;
  }

  Assembly *assembly() {
    std::string wanted = unescaped(word());
    Assembly *found = types.findAssembly(wanted);
    return found ? found : throw Error("the assembly '{}' was not found", wanted);
  }

  Type *type() {
    if (++depth > maxSignatureDepth)
      fail("less nesting");
    Type *result = take("(") ? functionPointer() : named();
    while (true) {
      if (take("*"))
        result = types.pointer(result);
      else if (take("&"))
        result = types.byRef(result);
      else if (take("[]"))
        result = types.vector(storable(result));
      else if (take("["))
        result = types.array(storable(result), rank());
      else
        break;
    }
    --depth;
    return result;
  }

  Field *field() {
    Type *owner = type();
    expect("::");
    std::string wanted = unescaped(word());
    auto found = std::ranges::find(owner->fields(), wanted, &Field::name);
    return found != owner->fields().end() ? *found : throw Error("'{}' has no field '{}'", owner->name(), wanted);
  }

  Method *method() {
    Type *owner = type();
    expect("::");
    std::string wanted = unescaped(word());
    std::vector<Type *> arguments = genericArguments();
    std::string_view signature = std::exchange(rest, {});
    if (Method *accessor = owner->isArray() ? types.arrayMethod(owner, wanted, owner->number) : nullptr)
      return accessor;
    for (MethodDefinition *candidate :
         owner->isNamed() ? owner->definition->methods() : std::vector<MethodDefinition *>())
      if (candidate->name == wanted && candidate->formalSignature().genericCount == arguments.size() &&
          spellOverload(*candidate) == signature)
        return types.method(owner, *candidate, arguments);
    throw Error("'{}' has no method '{}{}'", owner->name(), wanted, signature);
  }

private:
  [[noreturn]] void fail(std::string_view wanted) const { throw BadSpelling("expected {} at '{:.40}'", wanted, rest); }

  bool take(std::string_view mark) {
    bool isThere = rest.starts_with(mark);
    rest.remove_prefix(isThere ? mark.size() : 0);
    return isThere;
  }

  void expect(std::string_view mark) {
    if (!take(mark))
      fail(fmt::format("'{}'", mark));
  }

  std::string_view word() {
    std::string_view text = rest.substr(0, rest.find_first_of(punctuation));
    if (text.empty())
      fail("a name");
    rest.remove_prefix(text.size());
    return text;
  }

  std::string unescaped(std::string_view text) const {
    std::string name;
    for (size_t at = 0; at < text.size(); ++at) {
      auto c = static_cast<uint8_t>(text[at]);
      if (c == '%') {
        if (text.size() - at < 3 || std::from_chars(&text[at + 1], &text[at + 1] + 2, c, 16).ptr != &text[at + 1] + 2)
          throw BadSpelling("'%' needs two hexadecimal digits in '{:.40}'", text);
        at += 2;
      }
      name += static_cast<char>(c);
    }
    return name;
  }

  static Type *storable(Type *type) {
    return type->isVoid() || type->isByRef() ? throw BadSpelling("'{}' cannot be part of a type", type->name()) : type;
  }

  uint32_t rank() {
    uint32_t count = 1;
    while (count < maxArrayRank && take(","))
      ++count;
    expect(count == 1 ? "*]" : "]");
    return count;
  }

  std::vector<Type *> list(std::string_view close) {
    std::vector<Type *> items;
    while (!take(close)) {
      if (!items.empty())
        expect(",");
      items.push_back(type());
    }
    return items;
  }

  std::vector<Type *> genericArguments() {
    std::vector<Type *> arguments = take("<") ? list(">") : std::vector<Type *>();
    std::ranges::for_each(arguments, storable);
    return arguments;
  }

  Type *functionPointer() {
    CallKind kind = take("unmanaged ") ? CallKind::Unmanaged : CallKind::Managed;
    std::vector<Type *> parts = list(")");
    if (parts.empty())
      fail("a result");
    return types.functionPointer({parts[0], {parts.begin() + 1, parts.end()}, false, kind});
  }

  Type *named() {
    Assembly *home = &types.coreLib();
    if (take("[")) {
      home = assembly();
      expect("]");
    }
    TypeDefinition *definition = nullptr;
    do {
      std::string_view text = word();
      size_t dot = text.rfind('.');
      std::string space = unescaped(text.substr(0, dot == std::string_view::npos ? 0 : dot)),
                  name = unescaped(text.substr(dot + 1));
      definition =
          definition ? definition->assembly.findNested(*definition, {space, name}) : home->findType({space, name});
      if (!definition)
        throw Error("the type '{}' is not in '{}'", text, home->name);
    } while (take("/"));
    std::vector<Type *> arguments = genericArguments();
    if (arguments.size() != definition->genericParameters.size())
      throw Error("'{}' takes {} generic arguments", definition->fullName(), definition->genericParameters.size());
    return types.instantiate(*definition, arguments);
  }

  std::string_view rest;
  TypeSystem &types;
  unsigned depth = 0;
};

} // namespace

std::string spell(const Assembly &assembly) { return escaped(assembly.name); }

std::string spell(Type *type) {
  if (type->element)
    return spell(type->element) + type->name().substr(type->element->name().size());
  if (type->isParameter())
    return fmt::format("{}{}", type->code == ElementType::Var ? "!" : "!!", type->number);
  if (type->definition)
    return spellDefinition(*type->definition) + spellArguments(type->arguments);
  return spellList(type->arguments, '(', ')').insert(1, type->number ? "unmanaged " : "");
}

std::string spell(Method *method) {
  std::string name = fmt::format("{}::{}", spell(method->owner), escaped(method->name()));
  return method->definition ? name + spellArguments(method->arguments) + spellOverload(*method->definition) : name;
}

std::string spell(Field *field) { return fmt::format("{}::{}", spell(field->owner), escaped(field->name)); }

Assembly &parseAssembly(std::string_view text, TypeSystem &types) {
  Parser parser(text, types);
  return *parser.whole(parser.assembly());
}

Type *parseType(std::string_view text, TypeSystem &types) {
  Parser parser(text, types);
  return parser.whole(parser.type());
}

Method *parseMethod(std::string_view text, TypeSystem &types) { return Parser(text, types).method(); }

Field *parseField(std::string_view text, TypeSystem &types) {
  Parser parser(text, types);
  return parser.whole(parser.field());
}

} // namespace monocc

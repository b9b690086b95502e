// Methods, for runtime/managed/reflection.
#include "frontend/import/invokers.h"
#include "frontend/ir/symbol_codec.h"
#include "frontend/metadata/method_body.h"
#include "frontend/types/constraints.h"
#include "frontend/types/dispatch.h"
#include "reflection/answers.h"
#include "reflection/handles.h"
#include "reflection/slots.h"

#include <atomic>

namespace monocc::reflection {
namespace {

using Role = Method::Role;

/// With its own generic parameters for arguments, if it has any.
Method *uninstantiated(Type *owner, MethodDefinition &definition) {
  return owner->system.method(owner, definition, definition.genericParameters());
}

Method *methodWithTraceName(TypeSystem &types, std::string_view name) {
  for (Assembly &assembly : types.loadedAssemblies()) {
    for (uint32_t row : assembly.metadata.rows(Table::TypeDef)) {
      TypeDefinition &type = assembly.typeDefinition(row), *outermost = &type;
      while (outermost->enclosing)
        outermost = outermost->enclosing;
      if (!type.isCreated || name.find(outermost->name.name) == std::string_view::npos ||
          !name.starts_with(outermost->fullName() + '.'))
        continue;
      for (MethodDefinition *definition : type.methods())
        if (Method *method = uninstantiated(type.openType(), *definition);
            name.find(definition->name) != std::string_view::npos && method->traceName() == name)
          return method;
    }
  }
  return nullptr;
}

/// An array has accessors, a constructor from lengths, and unless it is a vector, one with lower bounds too.
Method *arrayMethodAt(Type *array, uint32_t index) {
  constexpr const char *names[] = {"Get", "Set", "Address", ".ctor", ".ctor"};
  size_t count = std::size(names) - array->isVector();
  return index < count ? array->system.arrayMethod(array, names[index], array->number * (index == 4 ? 2 : 1)) : nullptr;
}

void describe(Method *method, MethodHandle &handle) {
  constexpr uint32_t runtimeSpecialName = 0x1000;
  handle.name = method->name().data();
  handle.slot = MethodHandle::noSlot;
  MethodDefinition *definition = method->definition;
  if (!definition) {
    handle.token = Token(Table::MethodDef, 0).value;
    handle.attributes = MethodFlags::publicMethod | (method->isConstructor() ? runtimeSpecialName : 0);
    while (arrayMethodAt(method->owner, handle.next++) != method) {
    }
    return;
  }
  handle.token = definition->token.value;
  handle.attributes = definition->flags;
  handle.implAttributes = definition->implFlags;
  const std::vector<MethodDefinition *> &siblings = definition->owner.methods();
  handle.next = std::ranges::upper_bound(siblings, definition->token, {}, &MethodDefinition::token) - siblings.begin();
  handle.isGenericDefinition = method->isGeneric() && method == uninstantiated(method->owner, *definition);
  if (std::optional<uint32_t> slot = slotOf(*definition))
    handle.slot = static_cast<int32_t>(*slot);
}

/// A token of a generic method without arguments stands for its definition.
Method *completed(Method *method) {
  return method->definition && !method->isGeneric() ? uninstantiated(method->owner, *method->definition) : method;
}

struct Entry {
  MethodHandle handle;
  std::vector<TypeRecord *> arguments, signatureRecords;
  RecordList signature; ///< Empty until it is asked for.
};

std::unordered_map<Method *, Entry> &handles() {
  static auto &entries = *new std::unordered_map<Method *, Entry>;
  return entries;
}

} // namespace

void forgetHandleOf(Method *method) {
  handles().erase(method);
  Question::forgetAll();
}

MethodHandle *handleOf(RunningProgram &program, Method *method) {
  auto &entries = handles();
  if (!method)
    return nullptr;
  if (auto known = entries.find(method); known != entries.end())
    return &known->second.handle;
  Entry entry{{.method = method, .owner = program.recordOf(method->owner)}};
  describe(method, entry.handle);
  if (method->isGeneric())
    entry.handle.arguments = listOf(program, method->arguments, entry.arguments);
  return &(entries[method] = std::move(entry)).handle;
}

extern "C" {

/// The methods that a type itself declares. Null past the last.
MethodHandle *monocc_reflect_method(TypeRecord *owner, uint32_t index) {
  return askOnce(Question(monocc_reflect_method, owner, index), [&](RunningProgram &program) -> MethodHandle * {
    Type *type = program.typeOf(owner);
    if (type->isArray())
      return handleOf(program, arrayMethodAt(type, index));
    if (!type->isNamed() || index >= type->definition->methods().size())
      return nullptr;
    return handleOf(program, uninstantiated(type, *type->definition->methods()[index]));
  });
}

uint32_t monocc_reflect_slot_count(TypeRecord *owner) {
  return ask([&](RunningProgram &program) {
    Type *type = program.typeOf(owner);
    return static_cast<uint32_t>(type->isNamed() || type->isArray() ? slotsOf(type).size() : 0);
  });
}

MethodHandle *monocc_reflect_method_in_slot(TypeRecord *owner, uint32_t slot) {
  return askOnce(Question(monocc_reflect_method_in_slot, owner, slot), [&](RunningProgram &program) -> MethodHandle * {
    Type *type = program.typeOf(owner);
    if (slot >= slotsOf(type).size())
      return nullptr;
    MethodDefinition *method = slotsOf(type)[slot];
    return handleOf(program, uninstantiated(type->ancestor(&method->owner), *method));
  });
}

/// The answer lasts.
const Override *monocc_reflect_override(MethodHandle *declared, TypeRecord *receiver) {
  return askOnce(Question(monocc_reflect_override, declared, receiver), [&](RunningProgram &program) {
    static auto &known = *new std::map<std::pair<TypeRecord *, MethodHandle *>, Override>;
    if (auto found = known.find({receiver, declared}); found != known.end())
      return &found->second;
    Method *target = resolveVirtual(program.typeOf(receiver), declared->method);
    if (target && declared->isGenericDefinition)
      target = uninstantiated(target->owner, *target->definition);
    return &(known[{receiver, declared}] = {receiver, handleOf(program, target)});
  });
}

/// The same definition in another owner, with the arguments, or else with its own parameters. Null, with the argument's
/// index, if an argument breaks its constraints.
MethodHandle *monocc_reflect_instantiate_method(MethodHandle *method, TypeRecord *owner, RecordList given,
                                                int32_t *violation) {
  *violation = -1;
  return askOnce(
      Question(monocc_reflect_instantiate_method, method, owner, given),
      [&](RunningProgram &program) -> MethodHandle * {
        MethodDefinition *definition = method->method->definition;
        if (!definition)
          return method;
        Type *type = program.typeOf(owner)->ancestor(&definition->owner);
        std::vector<Type *> arguments = typesIn(program, given);
        if (arguments.empty())
          return handleOf(program, uninstantiated(type, *definition));
        *violation =
            findViolation(definition->genericParameters(), arguments, {type->arguments, arguments}).value_or(-1);
        return *violation < 0 ? handleOf(program, type->system.method(type, *definition, arguments)) : nullptr;
      });
}

MethodHandle *monocc_reflect_declaring_method(TypeRecord *parameter) {
  return askOnce(Question(monocc_reflect_declaring_method, parameter), [&](RunningProgram &program) {
    MethodDefinition &method = *program.typeOf(parameter)->declaringMethod;
    return handleOf(program, uninstantiated(method.owner.openType(), method));
  });
}

MethodHandle *monocc_reflect_resolve_method(AssemblyRecord *assembly, uint32_t token, RecordList ofType,
                                            RecordList ofMethod) {
  return askOnce(
      Question(monocc_reflect_resolve_method, assembly, token, ofType, ofMethod), [&](RunningProgram &program) {
        std::vector<Type *> typeArguments = typesIn(program, ofType);
        Method *method =
            program.assemblyOf(assembly).resolveMethod(Token(token), {typeArguments, typesIn(program, ofMethod)});
        // CoreLib passes a type's arguments to get the accessor of a property of that instantiation.
        if (Token(token).table() == Table::MethodDef && method->owner->arguments.size() == typeArguments.size())
          method = method->owner->system.method(
              method->owner->system.instantiate(method->definition->owner, typeArguments), *method->definition);
        return handleOf(program, completed(method));
      });
}

MethodHandle *monocc_reflect_method_of_token(TokenRecord *token) {
  return askOnce(Question(monocc_reflect_method_of_token, token), [&](RunningProgram &program) {
    return handleOf(program, completed(decodeSymbol({token->symbol, token->size}, program.typeSystem()).method()));
  });
}

/// Null if the address is not that of a method.
MethodHandle *monocc_reflect_method_of_code(void *code) {
  return askOnce(Question(monocc_reflect_method_of_code, code), [&](RunningProgram &program) -> MethodHandle * {
    ir::Symbol symbol = program.symbolAt(code);
    if (symbol.kind() != ir::Symbol::Kind::Code)
      return nullptr;
    return handleOf(program, symbol.method()->definition ? symbol.method()->as(Role::Declared) : symbol.method());
  });
}

/// The method that has the name in stack traces; null if none has.
MethodHandle *monocc_reflect_method_of_frame(const char *text) {
  return ask([name = std::string(text)](RunningProgram &program) -> MethodHandle * {
    static auto &known = *new std::unordered_map<std::string, MethodHandle *>; // Other threads may outlive `exit`.
    if (auto found = known.find(name); found != known.end())
      return found->second;
    Method *method = methodWithTraceName(program.typeSystem(), name);
    return !method                 ? nullptr
           : method->isTransient() ? handleOf(program, method)
                                   : known[name] = handleOf(program, method);
  });
}

/// The result, and then the parameters.
void monocc_reflect_signature(MethodHandle *method, RecordList *answer) {
  *answer = *askOnce(Question(monocc_reflect_signature, method), [&](RunningProgram &program) {
    Entry &entry = handles().at(method->method);
    if (!entry.signature.items) {
      const Signature &signature = method->method->signature();
      std::vector<Type *> types{signature.result};
      types.insert(types.end(), signature.parameters.begin(), signature.parameters.end());
      entry.signature = listOf(program, types, entry.signatureRecords);
    }
    return &entry.signature;
  });
}

/// From its header to the end of its clauses. Null if it has no IL.
const uint8_t *monocc_reflect_method_body(MethodHandle *method, int32_t *size) {
  return ask([&](RunningProgram &program) -> const uint8_t * {
    MethodDefinition *definition = method->method->definition;
    if (!definition || !definition->hasIl())
      return nullptr;
    if (!program.jit())
      throw Unsupported("a closed executable has no IL for MethodBase.GetMethodBody to give; build it with --jit");
    const Metadata &metadata = definition->metadata();
    *size = static_cast<int32_t>(readMethodBody(metadata, definition->token.row()).size);
    return metadata.dataAt(metadata.number(col::methodRva, definition->token.row()), "a method body").rest().data();
  });
}

void monocc_reflect_locals(MethodHandle *method, uint32_t token, RecordList *answer) {
  std::vector<TypeRecord *> &storage = answerStorage();
  runOrRaise([&](RunningProgram &program) {
    std::vector<Type *> types;
    for (auto local : method->method->definition->owner.assembly.locals(Token(token), method->method->context()))
      types.push_back(local.type);
    *answer = listOf(program, types, storage);
  });
}

void *monocc_reflect_code(MethodHandle *method, Entrance entrance) {
  return askOnce(Question(monocc_reflect_code, method, entrance), [&](RunningProgram &program) {
    return require(program, ir::Symbol::code(entranceOf(method->method, entrance)));
  });
}

/// Fills in the handle's `code` and `invoker`.
void monocc_reflect_prepare_call(MethodHandle *method) {
  runOrRaise([&](RunningProgram &program) {
    Method *target = entranceOf(method->method, Entrance::ForObjects);
    method->code = require(program, ir::Symbol::code(target));
    void *invoker = program.describe(ir::Symbol::code(invokerOf(target)));
    if (!invoker)
      throw NotCompiled("{}", target->symbolName());
    std::atomic_ref(method->invoker).store(invoker, std::memory_order_release);
  });
}
}

} // namespace monocc::reflection

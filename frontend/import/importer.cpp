#include "frontend/import/importer.h"

#include "frontend/import/control_flow.h"
#include "frontend/import/native_calls.h"
#include "frontend/import/opcode_families.h"
#include "frontend/support/text.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"

#include <bit>

namespace monocc {
namespace {

using namespace ir;

class Importer {
public:
  Importer(BodyProvider &provider, Method *method, const MethodBody &body, ControlFlow::RetryState &retries,
           uint32_t &offset)
      : emit(provider, method), assembly(method->definition->owner.assembly), body(body), flow(emit, body, retries),
        offset(offset), parameterCount(emit.function.locals.size()) {}

  Draft run() {
    declareLocals();
    emit.initializeOwnClass();
    if (emit.method->hasImplFlag(MethodImplFlags::synchronized))
      synchronize();
    emit.jump(flow.edge(0, {}));
    while (std::optional<size_t> first = flow.startNextBlock(stack))
      importBlock(*first);
    flow.finish();
    emit.function.ilSize = body.codeSize;
    return std::move(emit.function);
  }

private:
  /// What the prefixes before an instruction ask for.
  struct Prefixes {
    uint16_t memoryFlags = 0;
    bool isTail = false, isReadOnly = false;
    Type *constrained = nullptr;
  };
  struct Variable {
    unsigned writes = 0; ///< Taking its address counts as many.
    std::optional<Value> constant;
  };

  /// A program may branch on a variable that it never set. That is harmless under .NET, but to LLVM it is undefined
  /// behaviour, so only the class library, which is trusted not to, gets variables with no value at all.
  void declareLocals() {
    for (auto [type, isPinned] : assembly.locals(body.locals, emit.method->context())) {
      emit.newLocal(type, body.zeroesLocals || !emit.isTrusted() || type->storage().hasReferences);
      emit.function.locals.back().isPinned = isPinned;
    }
    variables.resize(emit.function.locals.size());
    for (const CilInstruction &instruction : body.instructions) {
      offset = instruction.offset;
      if (instruction.opcode == Opcode::Starg || instruction.opcode == Opcode::Stloc)
        variables[variableOf(instruction)].writes += 1;
      else if (instruction.opcode == Opcode::Ldarga || instruction.opcode == Opcode::Ldloca)
        variables[variableOf(instruction)].writes += 2;
    }
    offset = 0;
  }

  void synchronize() {
    Method *method = emit.method;
    lock = emit.newLocal(emit.typeFor(ElementType::Object));
    emit.storeLocal(*lock, method->isStatic() ? emit.typeObject(method->owner) : emit.loadLocal(0));
    callMonitor("Enter");
    flow.guardMethod([&] { callMonitor("Exit"); });
  }

  void callMonitor(std::string_view name) {
    emit.call(emit.types.core("System.Threading", "Monitor")->method(name, 1), std::array{emit.loadLocal(*lock)});
  }

  void importBlock(size_t index) {
    prefixes = {};
    for (; !isTerminated(); ++index) {
      const CilInstruction &instruction = body.instructions[index];
      emit.ilOffset = offset = instruction.offset;
      next = index + 1 < body.instructions.size() ? &body.instructions[index + 1] : nullptr;
      if (!importPrefix(instruction)) {
        importInstruction(instruction);
        prefixes = {};
      }
      if (!isTerminated() && (!next || flow.startsBlock(next->offset)))
        emit.jump(fallThrough());
    }
  }

  bool isTerminated() const {
    const Draft::Block &block = emit.function.blocks[emit.current];
    return !block.instructions.empty() &&
           infoOf(emit.function[block.instructions.back()].op).effect == OpInfo::Terminator;
  }

  BlockId fallThrough() { return flow.edge(next ? next->offset : body.codeSize, stack); }

  void push(Value value) { stack.push_back(value); }

  std::vector<Value> pop(size_t count) {
    if (count > stack.size())
      throw InvalidIl("the stack underflows");
    std::vector<Value> values(stack.end() - static_cast<ptrdiff_t>(count), stack.end());
    stack.resize(stack.size() - count);
    return values;
  }

  Value pop() { return pop(1).front(); }

  Type *typeOf(const CilInstruction &instruction) const {
    Type *type = assembly.resolveType(instruction.token(), emit.method->context());
    if (type->isOpen && instruction.opcode != Opcode::Ldtoken)
      throw InvalidIl(fmt::format("'{}' is not instantiated", type->name()));
    return type;
  }

  Method *methodOf(const CilInstruction &instruction) const {
    return assembly.resolveMethod(instruction.token(), emit.method->context());
  }

  Field *fieldOf(const CilInstruction &instruction) const {
    Field *field = assembly.resolveField(instruction.token(), emit.method->context());
    if (field->owner->isOpen && instruction.opcode != Opcode::Ldtoken)
      throw InvalidIl(fmt::format("'{}' is not instantiated", field->owner->name()));
    return field;
  }

  uint32_t variableOf(const CilInstruction &instruction) const {
    bool isParameter = instruction.opcode <= Opcode::Starg;
    size_t index = instruction.operand + (isParameter ? 0 : parameterCount);
    if (index >= (isParameter ? parameterCount : variables.size()))
      throw InvalidIl("there is no such argument or local");
    return index;
  }

  bool importPrefix(const CilInstruction &instruction) {
    switch (instruction.opcode) {
    case Opcode::Volatile: prefixes.memoryFlags |= Volatile; return true;
    case Opcode::Unaligned: prefixes.memoryFlags |= Unaligned; return true;
    case Opcode::Tail: prefixes.isTail = true; return true;
    case Opcode::Readonly: prefixes.isReadOnly = true; return true;
    case Opcode::Constrained: prefixes.constrained = typeOf(instruction); return true;
    case Opcode::No: return true; // It only permits leaving checks out.
    default: return false;
    }
  }

  void importInstruction(const CilInstruction &instruction) {
    const OpcodeRule &rule = ruleFor(instruction.opcode);
    auto type = [&] { return rule.type == ElementType::End ? typeOf(instruction) : emit.typeFor(rule.type); };
    switch (rule.family) {
    case OpcodeRule::Binary: {
      std::vector<Value> operands = pop(2);
      return push(emit.binary(rule.op, operands[0], operands[1], rule.flags));
    }
    case OpcodeRule::Convert: return push(emit.convert(pop(), rule.type, rule.flags));
    case OpcodeRule::Compare: return push(comparison(rule));
    case OpcodeRule::CompareAndBranch: return branch(comparison(rule), true, instruction);
    case OpcodeRule::LoadIndirect: return push(emit.load(type(), pop(), prefixes.memoryFlags));
    case OpcodeRule::StoreIndirect: {
      std::vector<Value> operands = pop(2);
      return emit.store(type(), operands[0], operands[1], prefixes.memoryFlags);
    }
    case OpcodeRule::LoadElement: return loadElement(type());
    case OpcodeRule::StoreElement: return storeElement(type());
    case OpcodeRule::Other: return importOther(instruction);
    }
  }

  void importOther(const CilInstruction &instruction) {
    uint16_t access = prefixes.memoryFlags;
    switch (instruction.opcode) {
    case Opcode::Nop:
    case Opcode::Break: return;
    case Opcode::Dup: return duplicate();
    case Opcode::Pop: pop(); return;
    case Opcode::Ldarg:
    case Opcode::Ldloc: return loadVariable(variableOf(instruction));
    case Opcode::Ldarga:
    case Opcode::Ldloca: return push(emit.localAddress(variableOf(instruction)));
    case Opcode::Starg:
    case Opcode::Stloc: return storeVariable(variableOf(instruction));
    case Opcode::Ldnull: return push(emit.integer(0, Kind::Object));
    case Opcode::LdcI4: return push(emit.integer(instruction.operand));
    case Opcode::LdcI8: return push(emit.integer(instruction.operand, Kind::I64));
    case Opcode::LdcR4: return push(emit.real(std::bit_cast<double>(instruction.operand), Kind::F32));
    case Opcode::LdcR8: return push(emit.real(std::bit_cast<double>(instruction.operand), Kind::F64));
    case Opcode::Ldstr: return push(emit.string(assembly.metadata.userString(instruction.token())));
    case Opcode::Ldtoken: return loadToken(instruction);
    case Opcode::Sizeof: return push(emit.integer(typeOf(instruction)->storage().size));

    case Opcode::Neg: return negate();
    case Opcode::Not: return push(emit.binary(Op::Xor, pop(), emit.integer(-1)));
    case Opcode::Ckfinite: return checkFinite();
    case Opcode::ConvRUn:
      // Converting straight to float avoids rounding twice, as .NET's JIT does.
      return push(
          emit.convert(pop(), next && next->opcode == Opcode::ConvR4 ? ElementType::R4 : ElementType::R8, Unsigned));

    case Opcode::Br: return emit.jump(flow.edge(instruction.targets[0], stack));
    case Opcode::Brtrue: return branch(emit.truth(pop()), true, instruction);
    case Opcode::Brfalse: return branch(emit.truth(pop()), false, instruction);
    case Opcode::Switch: return importSwitch(instruction);
    case Opcode::Ret: return importReturn();
    case Opcode::Leave: return flow.leave(offset, instruction.targets[0]);
    case Opcode::Endfinally: return flow.endFinally(offset);
    case Opcode::Endfilter: return flow.endFilter(pop());
    case Opcode::Rethrow: return flow.rethrow(offset);
    case Opcode::Throw:
      emit.emit({.op = Op::Throw, .operands = {emit.nonNull(popObject()).id}, .immediate = Trace::Fresh});
      return;

    case Opcode::Call: return importCall(methodOf(instruction), false);
    case Opcode::Callvirt: return importCall(methodOf(instruction), true);
    case Opcode::Calli: return importIndirectCall(instruction);
    case Opcode::Jmp: return importJump(methodOf(instruction));
    case Opcode::Newobj: return importNew(methodOf(instruction));
    case Opcode::Ldftn: return push(emit.codeAddress(constrainedStatic(methodOf(instruction))));
    case Opcode::Ldvirtftn: return push(emit.virtualAddress(popObject(), methodOf(instruction)));
    case Opcode::Arglist: throw Unsupported("variable argument lists (arglist) are not supported");

    case Opcode::Ldfld: return push(emit.loadField(pop(), fieldOf(instruction), access));
    case Opcode::Ldflda: return push(emit.fieldAddress(pop(), fieldOf(instruction)));
    case Opcode::Stfld: {
      std::vector<Value> operands = pop(2);
      return emit.storeField(operands[0], fieldOf(instruction), operands[1], access);
    }
    case Opcode::Ldsfld: return push(emit.loadStatic(fieldOf(instruction), access));
    case Opcode::Ldsflda: return push(emit.staticAddress(fieldOf(instruction)));
    case Opcode::Stsfld: {
      Field *field = fieldOf(instruction);
      return emit.store(field->type(), emit.staticAddress(field), pop(), access);
    }

    case Opcode::Newarr: return push(emit.newArray(typeOf(instruction), pop()));
    case Opcode::Ldlen: return push(emit.convert(emit.length(pop()), ElementType::U));
    case Opcode::Ldelema: return loadElementAddress(typeOf(instruction));
    case Opcode::Box: return push(emit.box(pop(), typeOf(instruction)));
    case Opcode::Unbox: return push(emit.unboxAddress(pop(), typeOf(instruction)));
    case Opcode::UnboxAny: return push(emit.unboxValue(pop(), typeOf(instruction)));
    case Opcode::Isinst: return push(emit.tryCast(pop(), typeOf(instruction)));
    case Opcode::Castclass: return push(emit.cast(pop(), typeOf(instruction)));

    case Opcode::Initobj: return emit.store(typeOf(instruction), pop(), emit.zero(typeOf(instruction)));
    case Opcode::Cpobj: {
      std::vector<Value> operands = pop(2);
      return emit.store(typeOf(instruction), operands[0], emit.load(typeOf(instruction), operands[1]));
    }
    case Opcode::Cpblk: return blockOperation(Op::CopyBlock);
    case Opcode::Initblk: return blockOperation(Op::FillBlock);
    case Opcode::Localloc: return allocateOnStack();

    case Opcode::Mkrefany:
      return push(emit.construct(emit.typeFor(ElementType::TypedByRef)->method(".ctor", 2),
                                 std::array{pop(), emit.typeObject(typeOf(instruction))}));
    case Opcode::Refanyval:
      return push(emit.callHelper(managed::TypedReferences::Value, {pop(), emit.typeObject(typeOf(instruction))}));
    case Opcode::Refanytype: return push(emit.callHelper(managed::TypedReferences::Type, {pop()}));
    default: throw std::logic_error(fmt::format("no rule for '{}'", infoOf(instruction.opcode).spelling));
    }
  }

  Value popObject() { return emit.coerce(pop(), emit.typeFor(ElementType::Object)); }

  void duplicate() {
    Value value = pop();
    value.isPrivateBox = false;
    push(value);
    push(value);
  }

  void loadVariable(uint32_t index) {
    if (variables[index].constant)
      return push(emit.repeat(emit.definitionOf(*variables[index].constant)));
    Value value = emit.loadLocal(index);
    bool isReceiver = index == 0 && emit.method->signature().hasThis && variables[0].writes == 0;
    // The class library is C#, which calls no method on null, and it checks the pointers that it keeps.
    if (isReceiver)
      value.isNonNull = value.kind == Kind::Object && emit.isTrusted();
    else if (value.kind == Kind::Pointer)
      value.isNonNull = emit.isTrusted() && (index >= parameterCount || value.type->isPointer());
    push(value);
  }

  void storeVariable(uint32_t index) {
    Value value = pop();
    emit.storeLocal(index, value);
    // C# assigns a local before it reads it, so one that is assigned once always has that value.
    Type *type = emit.function.locals[index].type;
    std::optional<int64_t> number = value.kind == kindOf(type) ? emit.constantOf(value) : std::nullopt;
    bool fits = number && isInteger(value.kind) && (type->storage().size >= 4 || (*number >= 0 && *number <= INT8_MAX));
    if (emit.isTrusted() && index >= parameterCount && variables[index].writes == 1 &&
        (fits || emit.typeConstantOf(value)))
      variables[index].constant = value;
  }

  void loadToken(const CilInstruction &instruction) {
    Token token = instruction.token();
    if (token.table() == Table::TypeDef || token.table() == Table::TypeRef || token.table() == Table::TypeSpec)
      return push(
          emit.reinterpret(emit.typeObject(typeOf(instruction)), emit.types.core("System", "RuntimeTypeHandle")));
    Field *field = assembly.isFieldToken(token) ? fieldOf(instruction) : nullptr;
    Value member = emit.address(field ? Symbol(Symbol::Kind::FieldToken, field)
                                      : Symbol(Symbol::Kind::MethodToken, methodOf(instruction)));
    push(emit.call(emit.types.helper(field ? managed::MemberHandles::ForField : managed::MemberHandles::ForMethod),
                   std::array{member}, Removable));
    stack.back().token = field;
  }

  void negate() {
    Value value = pop();
    push(isReal(value.kind) ? emit.emit({Op::Negate, value.kind, {value.id}})
                            : emit.binary(Op::Subtract, emit.integer(0), value));
  }

  void checkFinite() {
    Value value = pop();
    if (!isReal(value.kind))
      throw InvalidIl("ckfinite needs a real");
    emit.emit({.op = Op::CheckFinite, .operands = {value.id}});
    push(value);
  }

  Value comparison(const OpcodeRule &rule) {
    std::vector<Value> operands = pop(2);
    return emit.compare(rule.comparison, operands[0], operands[1], rule.flags);
  }

  void branch(Value condition, bool takenIf, const CilInstruction &instruction) {
    if (std::optional<int64_t> known = emit.constantOf(condition))
      return emit.jump((*known != 0) == takenIf ? flow.edge(instruction.targets[0], stack) : fallThrough());
    BlockId onward = fallThrough(), taken = flow.edge(instruction.targets[0], stack);
    emit.emit({.op = Op::Branch,
               .operands = {condition.id},
               .targets = {takenIf ? taken : onward, takenIf ? onward : taken}});
  }

  void importSwitch(const CilInstruction &instruction) {
    Value index = pop();
    if (!isInteger(index.kind))
      index = emit.coerce(index, emit.typeFor(ElementType::I));
    if (std::optional<int64_t> known = emit.constantOf(index)) {
      bool isListed = static_cast<uint64_t>(*known) < instruction.targets.size();
      return emit.jump(isListed ? flow.edge(instruction.targets[*known], stack) : fallThrough());
    }
    std::vector<BlockId> targets;
    targets.reserve(instruction.targets.size() + 1);
    for (uint32_t target : instruction.targets)
      targets.push_back(flow.edge(target, stack));
    targets.push_back(fallThrough());
    emit.emit({.op = Op::Switch, .operands = {index.id}, .targets = targets});
  }

  void importReturn() {
    Value result = emit.method->signature().result->isVoid() ? Value{} : pop();
    if (!stack.empty())
      throw InvalidIl("the stack is not empty at a return");
    if (flow.isGuarded(offset))
      throw InvalidIl("a return is inside an exception region");
    if (lock)
      callMonitor("Exit");
    emit.returnValue(result);
  }

  uint16_t callFlags() const { return prefixes.isTail && !lock && !flow.isGuarded(offset) ? Tail : 0; }

  /// A tail call returns at once, even where its `ret` starts another block.
  void finishCall(Value result, Type *type) {
    if (!type->isVoid())
      push(result);
    if (callFlags() & Tail)
      importReturn();
  }

  Method *constrainedStatic(Method *method) const {
    if (!prefixes.constrained || !method->isStatic())
      return method;
    if (Method *target = resolveVirtual(prefixes.constrained, method))
      return target;
    throw Unsupported("'{}' has no single implementation of '{}'", prefixes.constrained->name(), method->symbolName());
  }

  void importCall(Method *callee, bool isVirtual) {
    callee = constrainedStatic(callee);
    std::vector<Value> arguments = pop(callee->flatSignature().parameters.size());
    if (Type *type = prefixes.constrained; type && !callee->isStatic()) {
      Method *own = type->isValueType() ? resolveVirtual(type, callee) : nullptr;
      if (type->isEnum() && callee->name() == "GetHashCode")
        own = resolveVirtual(type = type->underlying(), callee);
      if (own && own->owner == type)
        return finishCall(emit.call(own, arguments, callFlags()), callee->signature().result);
      arguments[0] = emit.box(emit.load(type, arguments[0]), type);
    }
    finishCall(isVirtual ? emit.callVirtual(callee, arguments, callFlags()) : emit.call(callee, arguments, callFlags()),
               callee->signature().result);
  }

  void importIndirectCall(const CilInstruction &instruction) {
    if (instruction.token().table() != Table::StandAloneSig)
      throw InvalidIl("calli needs a signature");
    Signature signature =
        flatten(assembly.signature(assembly.metadata.blob(col::standAloneSignature, instruction.token().row()),
                                   emit.method->context()),
                emit.types.byRef(emit.typeFor(ElementType::U1)));
    Value code = pop();
    std::vector<Value> arguments = pop(signature.parameters.size());
    finishCall(signature.kind == CallKind::Unmanaged ? emitIndirectNativeCall(emit, code, signature, arguments)
                                                     : emit.callIndirect(code, signature, arguments, callFlags()),
               signature.result);
  }

  void importJump(Method *callee) {
    if (!stack.empty() || callee->flatSignature().parameters.size() != parameterCount)
      throw InvalidIl("jmp needs an empty stack and the same parameters");
    prefixes.isTail = true;
    finishCall(emit.call(callee, emit.parameters(), callFlags()), callee->signature().result);
    if (!isTerminated())
      importReturn();
  }

  void importNew(Method *constructor) {
    push(emit.construct(constructor, pop(constructor->signature().parameters.size())));
  }

  static Type *declaredElementOf(Value array) {
    return array.type && array.type->isVector() ? array.type->element : nullptr;
  }

  void loadElement(Type *type) {
    std::vector<Value> operands = pop(2);
    if (Type *declared = declaredElementOf(operands[0]); declared && declared->isReference() && type->isReference())
      type = declared;
    push(emit.load(type, emit.elementAddress(operands[0], operands[1], type)));
  }

  void storeElement(Type *type) {
    std::vector<Value> operands = pop(3);
    Value array = operands[0], value = operands[2], address = emit.elementAddress(array, operands[1], type);
    Type *declared = declaredElementOf(array);
    bool isSafe =
        declared && value.type && isAssignable(value.type, declared) && (array.isExact || hasNoSubtypes(declared));
    if (type->isReference() && !isSafe && emit.constantOf(value) != 0)
      emit.callHelper(storeCheckFor(declared), {array, value});
    emit.store(type, address, value);
  }

  void loadElementAddress(Type *type) {
    std::vector<Value> operands = pop(2);
    push(emit.elementAddress(operands[0], operands[1], type));
    bool isSafe = declaredElementOf(operands[0]) == type && hasNoSubtypes(type);
    if (type->isReference() && !prefixes.isReadOnly && !isSafe)
      emit.callHelper(managed::Casts::CheckElementType, {operands[0], emit.address(Symbol::record(type))});
  }

  void blockOperation(Op op) {
    std::vector<Value> operands = pop(3);
    Value source =
        op == Op::CopyBlock ? emit.asAddress(operands[1]) : emit.coerce(operands[1], emit.typeFor(ElementType::I4));
    emit.emit({.op = op, .operands = {emit.asAddress(operands[0]).id, source.id, sizeFrom(operands[2]).id}});
  }

  Value sizeFrom(Value size) {
    return emit.convert(size.kind == Kind::I32 ? size : emit.coerce(size, emit.typeFor(ElementType::U)),
                        ElementType::U);
  }

  void allocateOnStack() {
    Value size = sizeFrom(pop()), block = emit.emit({Op::StackAlloc, Kind::Pointer, {size.id}});
    if (body.zeroesLocals)
      emit.emit({.op = Op::FillBlock, .operands = {block.id, emit.integer(0).id, size.id}});
    else if (!emit.isTrusted()) // As for variables: after a use that is opaque, the block holds some value.
      emit.call(emit.types.core("System", "GC")->method("KeepAlive"), std::array{block});
    push(block);
  }

  Emitter emit;
  Assembly &assembly;
  const MethodBody &body;
  ControlFlow flow;
  uint32_t &offset; ///< Of the instruction being imported.
  const CilInstruction *next = nullptr;
  size_t parameterCount;
  std::vector<Variable> variables;
  std::vector<Value> stack;
  Prefixes prefixes;
  std::optional<uint32_t> lock; ///< The local that holds what a synchronized method has locked.
};

} // namespace

Draft importIl(BodyProvider &provider, Method *method) {
  const Metadata &metadata = method->definition->metadata();
  MethodBody body = readMethodBody(metadata, method->definition->token.row());
  std::ranges::for_each(body.instructions, widenShortForm);
  ControlFlow::RetryState retries;
  uint32_t offset = 0;
  while (true) {
    try {
      return Importer(provider, method, body, retries, offset).run();
    } catch (const ControlFlow::Retry &) {
      continue;
    } catch (const InvalidIl &problem) {
      throw Error("{}: invalid IL in '{}' at IL_{:04x}: {}", metadata.path(), method->symbolName(), offset,
                  problem.what());
    }
  }
}

} // namespace monocc

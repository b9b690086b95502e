#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// A value of the function being built, with what is known about it.
struct Value {
  ir::ValueId id = 0;
  ir::Kind kind = ir::Kind::Void;
  Type *type = nullptr;      ///< Of a struct; of an object, if known.
  bool isExact = false;      ///< The object, unless null, has exactly that type.
  bool isNonNull = false;    ///< Or is an address that is trusted without a check.
  bool isPrivateBox = false; ///< A box that nothing else can have changed.
  Field *token = nullptr;    ///< What a RuntimeFieldHandle stands for.
};

using Values = std::span<const Value>;

/// IL that breaks a rule. The importer adds where.
struct InvalidIl : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Builds a function from operations with CIL's meaning: it converts operands, adds checks and folds what is known.
/// Folding here, and not in LLVM, keeps dead branches from making their callees reachable.
class Emitter {
public:
  /// Starts the entry block, with the parameters as the first locals.
  Emitter(BodyProvider &provider, Method *method);

  BodyProvider &provider;
  TypeSystem &types;
  Method *const method;
  ir::Draft function;
  ir::BlockId current = 0;
  uint32_t ilOffset = 0; ///< For the instructions that are emitted next.

  // Structure and values: emitter.cpp.
  ir::BlockId newBlock(ir::ClauseId guard = ir::noClause, ir::ClauseId filter = ir::noClause);
  uint32_t newLocal(Type *type, bool zeroed = false);
  Value emit(ir::Instruction instruction);
  void jump(ir::BlockId target) { emit({.op = ir::Op::Jump, .targets = {target}}); }
  void returnValue(Value value);
  const ir::Instruction &definitionOf(Value value) const { return function[value.id]; }
  Value operandOf(Value value) const;
  /// An integer constant, or 0 for a constant null.
  std::optional<int64_t> constantOf(Value value) const;
  /// The type that a constant RuntimeType object stands for, or null.
  Type *typeConstantOf(Value value) const;
  /// The class library is trusted never to read an unset local, or to use a null pointer or byref.
  bool isTrusted() const { return !method->isUserCode(); }
  Type *typeFor(ElementType code) const { return types.primitive(code); }
  /// A type that can hold any value of the kind.
  Type *storageTypeOf(Value value) const;

  Value integer(int64_t number, ir::Kind kind = ir::Kind::I32);
  Value real(double number, ir::Kind kind);
  Value zero(Type *type);
  Value address(ir::Symbol symbol, uint16_t flags = 0);
  Value string(std::u16string text);
  Value typeObject(Type *type);
  /// Repeats an instruction that has no operands, which may come from another block or function.
  Value repeat(const ir::Instruction &constant);

  Value loadLocal(uint32_t local);
  void storeLocal(uint32_t local, Value value);
  Value localAddress(uint32_t local);
  std::vector<Value> parameters();
  /// The address of a new local that holds the value.
  Value spill(Value value, Type *type);
  Value load(Type *type, Value address, uint16_t flags = 0);
  void store(Type *type, Value address, Value value, uint16_t flags = 0);
  Value offset(Value address, Value index, int64_t step, uint16_t flags = 0);
  Value asAddress(Value value);
  Value nonNull(Value address);
  Value reinterpret(Value value, Type *type);

  // Arithmetic: emit_arithmetic.cpp.
  /// The implicit conversion that storing the value in a variable of the type makes.
  Value coerce(Value value, Type *type);
  Value convert(Value value, ElementType target, uint16_t flags = 0);
  Value binary(ir::Op op, Value left, Value right, uint16_t flags = 0);
  Value compare(ir::Comparison comparison, Value left, Value right, uint16_t flags = 0);
  /// 1 if the value is not zero or null.
  Value truth(Value value);

  // Objects: emit_objects.cpp.
  Value fieldAddress(Value owner, Field *field);
  Value loadField(Value owner, Field *field, uint16_t flags = 0);
  void storeField(Value owner, Field *field, Value value, uint16_t flags = 0);
  Value staticAddress(Field *field);
  Value loadStatic(Field *field, uint16_t flags = 0);
  void initializeClass(Type *type);
  /// Runs the static constructor on entry to this method, if its type asks for that.
  void initializeOwnClass();
  Value length(Value array);
  /// These two are for an array that is not a vector.
  Value lengthOfDimension(Value array, uint32_t dimension);
  Value lowerBound(Value array, const Type &type, uint32_t dimension);
  Value elementAddress(Value array, Value index, Type *element);
  Value recordOf(Value object);
  Value newObject(Type *type);
  Value newArray(Type *element, Value count);
  Value box(Value value, Type *type);
  Value unboxAddress(Value object, Type *type);
  Value unboxValue(Value object, Type *type);
  /// An IDynamicInterfaceCastable is asked about an interface that its class lacks, unless that is left to the caller.
  Value tryCast(Value object, Type *type, bool asksObject = true);
  Value cast(Value object, Type *type);

  // Calls: emit_calls.cpp.
  Value call(Method *callee, Values arguments, uint16_t flags = 0);
  Value callHelper(const ManagedHelper &helper, std::initializer_list<Value> arguments,
                   std::initializer_list<Type *> typeArguments = {});
  Value callVirtual(Method *callee, Values arguments, uint16_t flags = 0);
  Value callIndirect(Value code, Signature signature, Values arguments, uint16_t flags = 0);
  /// `newobj`: allocates, unless it makes a value type, and calls the constructor.
  Value construct(Method *constructor, Values arguments);
  Value codeAddress(Method *target);
  Value virtualAddress(Value receiver, Method *declared);
  /// The one method that a virtual call can reach, if the receiver's type shows it.
  Method *devirtualize(Value receiver, Method *declared);

private:
  Value resultOf(ir::Instruction instruction, Type *type);
  Value emitCall(ir::Instruction instruction, Values arguments);
  Value convertKind(Value value, Type *type, uint16_t flags = 0);
  std::pair<Value, Value> unify(Value left, Value right, bool zeroExtend);
  void initializeModuleOf(Type *type);
  Value newDelegate(Type *type, Value target, Value code);

  bool ownClassIsInitialized = false;
};

} // namespace monocc

// A static constructor is followed from its start for as long as it runs in a straight line and calls nothing that
// could read its fields. No other code can see a field before a store that is in that stretch, so unless the rest of
// the constructor changes the field, everyone else sees the value that was stored.
#include "monocc/lower/static_values.h"

#include "monocc/lower/function_context.h"

#include <set>

namespace monocc {

using ir::Op;

class StaticValues::Reader {
public:
  Reader(BodyProvider &provider, llvm::LLVMContext &context, Type *type)
      : provider(provider), builder(context), type(type), body(provider.bodyOf(type->staticConstructor())),
        values(body.instructions.size()), isRead(body.instructions.size()) {}

  Class run() {
    if (!body.clauses.empty())
      return {};
    body.forEachInstruction([&](const ir::Instruction &op) { noteExposures(op); });
    result.isSilent = true;
    if (!readFromEntry())
      result.isSilent = false;
    for (const ir::Block &block : body.blocks)
      for (ir::ValueId id : block.instructions)
        if (!isRead[id] && body[id].op == Op::Store && isOwnField(body[body[id].operands[0]]))
          result.fields.erase(keyOf(body[body[id].operands[0]]));
    return std::move(result);
  }

private:
  /// Gives whether it reached the end.
  bool readFromEntry() {
    for (ir::BlockId block = 0;; block = body.terminatorOf(body.blocks[block]).targets[0]) {
      for (ir::ValueId id : body.blocks[block].instructions) {
        // A store in a loop would run again, with other values.
        if (isRead[id] || couldReadFields(body[id], 0))
          return false;
        isRead[id] = true;
        values[id] = read(body[id]);
      }
      if (Op last = body.terminatorOf(body.blocks[block]).op; last != Op::Jump)
        return last == Op::Return;
    }
  }

  bool isOwnField(const ir::Instruction &address) const {
    return address.symbol.kind() == ir::Symbol::Kind::Static && address.symbol.field()->owner == type;
  }

  static Key keyOf(const ir::Instruction &address) { return {address.symbol.field(), address.offset()}; }

  bool couldReadFields(const ir::Instruction &instruction, unsigned depth) {
    constexpr unsigned maxDepth = 4;
    if (instruction.op != Op::Call)
      return instruction.op == Op::CallVirtual || instruction.op == Op::CallIndirect ||
             instruction.op == Op::InitializeClass || (depth > 0 && isOwnField(instruction));
    Method *callee = instruction.symbol.method();
    // If the class library throws, the class is never initialised.
    if (callee->isProgramIndependent() && provider.neverReturns(callee))
      return false;
    if (auto known = callees.find(callee); known != callees.end())
      return known->second;
    const ir::Function &called = provider.bodyOf(callee);
    bool could = callees[callee] = true;
    if (depth < maxDepth && called.clauses.empty()) {
      could = false;
      called.forEachInstruction(
          [&](const ir::Instruction &inner) { could = could || couldReadFields(inner, depth + 1); });
    }
    return callees[callee] = could;
  }

  Value read(const ir::Instruction &op) {
    bool isField =
        !op.operands.empty() && isOwnField(body[op.operands[0]]) && !exposed.contains(keyOf(body[op.operands[0]]));
    if (isField && op.op == Op::Store) {
      result.fields[keyOf(body[op.operands[0]])] = asStored(values[op.operands[1]], op.type);
      return {};
    }
    if (isField && op.op == Op::Load)
      return result.fields[keyOf(body[op.operands[0]])];
    if (llvm::Constant *number = fold(op))
      return {.number = number};
    if (op.op == Op::NewArray) {
      auto *length = llvm::dyn_cast_or_null<llvm::ConstantInt>(values[op.operands[0]].number);
      constexpr uint64_t surelyAvailable = 1 << 20;
      result.isSilent &= length && length->getValue().ult(surelyAvailable);
      return {.isObject = true, .length = length ? builder.getInt32(length->getZExtValue() & INT32_MAX) : nullptr};
    }
    // What other memory holds depends on when the constructor runs.
    bool isTimeless = ir::infoOf(op.op).effect == ir::OpInfo::Pure && !op.has(ir::Checked) && op.op != Op::Load;
    result.isSilent &= isTimeless || op.op == Op::Jump || op.op == Op::Return;
    return {.isObject = op.op == Op::NewObject || op.op == Op::Box};
  }

  Value asStored(Value value, Type *field) {
    value.type = field;
    if (value.number && ir::kindOf(field) == ir::Kind::I32) {
      llvm::Value *narrow = builder.CreateTrunc(value.number, abi::scalarType(field, builder.getContext()));
      value.number =
          llvm::cast<llvm::Constant>(builder.CreateIntCast(narrow, builder.getInt32Ty(), ir::isSigned(field)));
    }
    return value;
  }

  /// The builder has no block, and needs none while every operand is a constant.
  llvm::Constant *fold(const ir::Instruction &op) {
    if ((!ir::isInteger(op.kind) && !ir::isReal(op.kind)) || op.has(ir::Checked) ||
        !std::ranges::all_of(op.operands, [&](ir::ValueId id) { return values[id].number; }))
      return nullptr;
    auto operand = [&](size_t index) { return values[op.operands[index]].number; };
    llvm::Value *folded = nullptr;
    if (op.op == Op::Constant)
      folded = lowerNumber(builder, op);
    else if (op.op >= Op::Add && op.op <= Op::ShiftRight)
      folded = uncheckedBinary(builder, op, operand(0), operand(1));
    else if (op.op == Op::Convert && (ir::isReal(op.kind) || operand(0)->getType()->isIntegerTy()))
      folded = uncheckedConvert(builder, op, operand(0));
    // A division that throws gives poison. LLVM's NaNs need not have the processor's bits.
    auto *number = llvm::cast_or_null<llvm::Constant>(folded);
    return number && !llvm::isa<llvm::UndefValue>(number) && !number->isNaN() ? number : nullptr;
  }

  /// Gives whether every access to the field so far has had this type.
  bool accessesAs(const ir::Instruction &address, Type *access) {
    return accessTypes.try_emplace(keyOf(address), access).first->second == access;
  }

  void noteExposures(const ir::Instruction &op) {
    for (size_t index = 0; index < op.operands.size(); ++index) {
      const ir::Instruction &address = body[op.operands[index]];
      if (!isOwnField(address))
        continue;
      // `ldsflda` lets a field be read or written as another type.
      bool isPlain = index == 0 && (op.op == Op::Load || op.op == Op::Store) && accessesAs(address, op.type);
      if (!isPlain)
        exposed.insert(keyOf(address));
    }
  }

  BodyProvider &provider;
  llvm::IRBuilder<> builder;
  Type *type;
  const ir::Function &body;
  std::vector<Value> values;
  std::vector<bool> isRead;
  std::unordered_map<Method *, bool> callees;
  std::map<Key, Type *> accessTypes;
  std::set<Key> exposed; ///< Fields that may change through their address.
  Class result;
};

const StaticValues::Class &StaticValues::classOf(Type *type) {
  auto [entry, isNew] = classes.try_emplace(type);
  if (isNew && type->staticConstructor())
    entry->second = Reader(provider, context, type).run();
  return entry->second;
}

StaticValues::Value StaticValues::resultOf(const ir::Function &body, const ir::Instruction &load) {
  if (load.op != Op::Load || !load.has(ir::ReadOnly))
    return {};
  const ir::Instruction &address = body[load.operands[0]];
  Type *owner = address.symbol.field()->owner;
  if (body.method == owner->staticConstructor())
    return {};
  const Class &known = classOf(owner);
  auto field = known.fields.find({address.symbol.field(), address.offset()});
  return field != known.fields.end() && field->second.type == load.type ? field->second : Value{};
}

bool StaticValues::isNeedless(const ir::Function &body, const ir::Instruction &check) {
  const auto *load = std::get_if<ir::GuardedLoad>(&check.immediate);
  return load && resultOf(body, body[static_cast<ir::ValueId>(*load)]).number && classOf(check.symbol.type()).isSilent;
}

} // namespace monocc

#include "frontend/ir/function.h"

#include <set>

namespace monocc::ir {

Kind kindOf(Type *type) {
  using enum ElementType;
  switch (type->underlying()->code) {
  case Void: return Kind::Void;
  case I8:
  case U8:
  case I:
  case U: return Kind::I64;
  case R4: return Kind::F32;
  case R8: return Kind::F64;
  case Pointer:
  case FunctionPointer:
  case ByRef: return Kind::Pointer;
  case ValueType:
  case TypedByRef: return Kind::Struct;
  default: return type->underlying()->isPrimitive() ? Kind::I32 : Kind::Object;
  }
}

bool isSigned(Type *type) {
  using enum ElementType;
  ElementType code = type->underlying()->code;
  return code == I1 || code == I2 || code == I4 || code == I8 || code == I;
}

const OpInfo &infoOf(Op op) {
  static constexpr OpInfo table[] = {
#define OP(name, spelling, effect, operands) {spelling, OpInfo::effect, operands},
#include "frontend/ir/ops.def"
  };
  return table[static_cast<size_t>(op)];
}

size_t Function::size() const {
  size_t total = 0;
  for (const Block &block : blocks)
    total += block.instructions.size();
  return total;
}

bool Function::contains(Op op) const {
  bool found = false;
  forEachInstruction([&](const Instruction &instruction) { found |= instruction.op == op; });
  return found;
}

bool Function::hasTailCall() const {
  bool found = false;
  forEachInstruction([&](const Instruction &instruction) { found |= instruction.has(Tail); });
  return found;
}

std::vector<BlockId> Function::loopHeads() const {
  std::set<BlockId> heads;
  enum State : uint8_t { Unseen, OnPath, Done };
  std::vector<State> states(blocks.size());
  std::vector<std::pair<BlockId, size_t>> path{{0, 0}};
  states[0] = OnPath;
  while (!path.empty()) {
    auto &[block, next] = path.back();
    const IdList &targets = terminatorOf(blocks[block]).targets;
    if (next == targets.size()) {
      states[block] = Done;
      path.pop_back();
      continue;
    }
    BlockId target = targets[next++];
    if (states[target] == OnPath)
      heads.insert(target);
    if (states[target] == Unseen) {
      states[target] = OnPath;
      path.emplace_back(target, 0);
    }
  }
  return {heads.begin(), heads.end()};
}

void Function::removeDeadCode() {
  std::vector<bool> isLive(instructions.size());
  for (Block &block : blocks) {
    for (size_t position = block.instructions.size(); position-- > 0;) {
      ValueId id = block.instructions[position];
      const Instruction &instruction = instructions[id];
      bool isPure = infoOf(instruction.op).effect == OpInfo::Pure && !(instruction.flags & (Checked | Volatile));
      if (!isLive[id] && (isPure || instruction.has(Removable)))
        continue;
      isLive[id] = true;
      for (ValueId operand : instruction.operands)
        isLive[operand] = true;
    }
    std::erase_if(block.instructions, [&](ValueId id) { return !isLive[id]; });
  }
}

bool Instruction::allocates() const {
  if (symbol.kind() != Symbol::Kind::Type)
    return symbol.kind() == Symbol::Kind::Singleton;
  return op != Op::Intrinsic && op != Op::TypeObject && (op != Op::Address || has(Constructs));
}

} // namespace monocc::ir

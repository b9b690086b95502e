#include "frontend/ir/function.h"

#include <set>

namespace monocc::ir {
namespace {

std::vector<bool> findLive(const Draft &draft) {
  std::vector<bool> isLive(draft.instructions.size());
  for (const Draft::Block &block : draft.blocks) {
    for (ValueId id : std::views::reverse(block.instructions)) {
      const Instruction &instruction = draft[id];
      bool isPure = infoOf(instruction.op).effect == OpInfo::Pure && !(instruction.flags & (Checked | Volatile));
      if (!isLive[id] && (isPure || instruction.has(Removable)))
        continue;
      isLive[id] = true;
      for (ValueId operand : instruction.operands)
        isLive[operand] = true;
    }
  }
  return isLive;
}

} // namespace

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

Function::Function(Draft draft) {
  constexpr ValueId dropped = UINT32_MAX;
  std::vector<bool> isLive = findLive(draft);
  std::vector<ValueId> numbers(isLive.size(), dropped);
  instructions.reserve(std::ranges::count(isLive, true));
  blocks.reserve(draft.blocks.size());
  for (const Draft::Block &block : draft.blocks) {
    ValueId first = size();
    for (ValueId id : block.instructions) {
      if (!isLive[id])
        continue;
      numbers[id] = size();
      instructions.push_back(std::move(draft.instructions[id]));
    }
    blocks.push_back({{first, static_cast<ValueId>(size())}, block.guard, block.filter});
  }

  for (Instruction &instruction : instructions) {
    ops.set(static_cast<size_t>(instruction.op));
    flags |= instruction.flags;
    for (ValueId &operand : instruction.operands)
      operand = numbers[operand];
    if (const auto *load = std::get_if<GuardedLoad>(&instruction.immediate)) {
      ValueId number = numbers[static_cast<ValueId>(*load)];
      instruction.immediate = number == dropped ? Immediate() : GuardedLoad{number};
    }
  }
  FunctionHead::operator=(std::move(draft));
  locals.shrink_to_fit();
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

bool Instruction::allocates() const {
  if (symbol.kind() != Symbol::Kind::Type)
    return symbol.kind() == Symbol::Kind::Singleton;
  return op != Op::Intrinsic && op != Op::TypeObject && (op != Op::Address || has(Constructs));
}

} // namespace monocc::ir

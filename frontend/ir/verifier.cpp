#include "frontend/ir/function.h"

#include <stdexcept>

namespace monocc::ir {
namespace {

class Verifier {
public:
  explicit Verifier(const Function &function) : function(function) {}

  void run() {
    require(!function.blocks.empty(), "it has no blocks");
    for (const Block &block : function.blocks) {
      require(!block.instructions.empty(), "a block is empty");
      for (ValueId id : block.instructions) {
        const Instruction &instruction = function[id];
        require((infoOf(instruction.op).effect == OpInfo::Terminator) == (id == block.instructions.back()),
                "a block must end at its one terminator");
        checkShape(id, block);
        checkKinds(instruction);
      }
    }
  }

private:
  void require(bool holds, std::string_view rule) const {
    if (!holds)
      throw std::logic_error(fmt::format("bad method IR: {}\n{}", rule, print(function)));
  }

  void checkShape(ValueId id, const Block &block) const {
    const Instruction &instruction = function[id];
    int count = infoOf(instruction.op).operandCount;
    require(count < 0 || instruction.operands.size() == static_cast<size_t>(count), "wrong number of operands");
    require(instruction.kind != Kind::Struct || instruction.type, "a struct value has no type");
    for (ValueId operand : instruction.operands)
      require(operand >= block.instructions.front() && operand < id && function[operand].kind != Kind::Void,
              "an operand is not a value from earlier in its block");
    for (BlockId target : instruction.targets)
      require(target < function.blocks.size() && function.blocks[target].filter == block.filter,
              "a branch leaves the function or its filter");
  }

  void checkValue(ValueId id, Type *type) const {
    require(function[id].kind == kindOf(type) && (kindOf(type) != Kind::Struct || function[id].type == type),
            "a value has the wrong type");
  }

  void checkCall(const Instruction &call) const {
    size_t first = call.op == Op::CallIndirect ? 1 : 0;
    const std::vector<Type *> &parameters = call.signature->parameters;
    require(call.operands.size() == first + parameters.size(), "a call has the wrong number of arguments");
    for (size_t i = 0; i < parameters.size(); ++i)
      checkValue(call.operands[first + i], parameters[i]);
  }

  void checkKinds(const Instruction &instruction) const {
    auto operand = [&](size_t index) { return function[instruction.operands[index]].kind; };
    switch (instruction.op) {
    case Op::StoreLocal: checkValue(instruction.operands[0], function.locals.at(instruction.local()).type); break;
    case Op::Box: checkValue(instruction.operands[0], instruction.symbol.type()); break;
    case Op::Store: checkValue(instruction.operands[1], instruction.type); [[fallthrough]];
    case Op::Load:
    case Op::FieldAddress:
    case Op::ElementAddress:
    case Op::Offset:
    case Op::Length:
    case Op::TypeOf:
    case Op::CheckNull:
    case Op::Throw: require(isAddress(operand(0)), "an operand must be an address"); break;
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder:
    case Op::And:
    case Op::Or:
    case Op::Xor:
      require(operand(0) == instruction.kind && operand(1) == instruction.kind, "arithmetic mixes kinds");
      break;
    case Op::Compare:
      require(operand(0) == operand(1) || (isAddress(operand(0)) && isAddress(operand(1))), "a comparison mixes kinds");
      break;
    case Op::Call:
    case Op::CallVirtual:
    case Op::CallIndirect:
    case Op::Intrinsic: checkCall(instruction); break;
    case Op::Return: {
      Type *result = function.method->signature().result;
      require(instruction.operands.empty() == result->isVoid(), "a return does not fit the signature");
      if (!result->isVoid())
        checkValue(instruction.operands[0], result);
      break;
    }
    default: break;
    }
  }

  const Function &function;
};

} // namespace

void verify(const Function &function) { Verifier(function).run(); }

} // namespace monocc::ir

// The opcodes that differ from their relatives only in data.
#pragma once

#include "frontend/ir/function.h"
#include "frontend/metadata/method_body.h"

namespace monocc {

struct OpcodeRule {
  enum Family : uint8_t {
    Other,
    Binary,
    Convert,
    Compare,
    CompareAndBranch,
    LoadIndirect,
    StoreIndirect,
    LoadElement,
    StoreElement
  };

  Family family = Other;
  ir::Op op = ir::Op::Unreachable;
  ir::Comparison comparison = ir::Comparison::Equal;
  ElementType type = ElementType::End;
  uint16_t flags = 0;
};

const OpcodeRule &ruleFor(Opcode opcode);

/// Rewrites a short form, such as `ldloc.2` or `br.s`, as the general instruction with its operand.
void widenShortForm(CilInstruction &instruction);

} // namespace monocc

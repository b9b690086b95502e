#pragma once

#include "frontend/metadata/metadata.h"

#include <vector>

namespace monocc {

enum class Opcode : uint16_t {
#define OPCODE(name, encoding, spelling, operand) name = (encoding),
#include "frontend/metadata/opcodes.def"
};

enum class OperandKind : uint8_t { None, U8, U16, I8, I32, I64, F32, F64, Token, Target8, Target32, Targets };

struct OpcodeInfo {
  std::string_view spelling;
  OperandKind operand = OperandKind::None;
};

const OpcodeInfo &infoOf(Opcode opcode);

struct CilInstruction {
  uint32_t offset;
  Opcode opcode;
  int64_t operand = 0;           ///< An integer, a token, or the bits of a real number widened to double.
  std::vector<uint32_t> targets; ///< The offsets that a branch, `leave` or `switch` can go to.

  Token token() const { return Token(static_cast<uint32_t>(operand)); }
};

struct CilClause {
  enum Kind : uint8_t { Catch = 0, Filter = 1, Finally = 2, Fault = 4 } kind;
  uint32_t tryStart, tryEnd, handlerStart, handlerEnd;
  uint32_t filterStart; ///< A filter ends where its handler starts.
  Token catchType;
};

/// A method's header, instructions and exception clauses (ECMA-335 II.25.4).
struct MethodBody {
  uint32_t codeSize = 0, maxStack = 8;
  uint32_t size = 0; ///< With the header and the clauses.
  Token locals;
  bool zeroesLocals = false;
  std::vector<CilInstruction> instructions;
  std::vector<CilClause> clauses; ///< Inner before outer.
};

/// Decodes the body of a MethodDef row that has one.
MethodBody readMethodBody(const Metadata &metadata, uint32_t methodRow);

} // namespace monocc

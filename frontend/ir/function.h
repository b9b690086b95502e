// The method IR. It is typed and CIL-like, but has no stack: an instruction names its operands, which earlier
// instructions of the same block define. What lives longer goes through a local. Checks are explicit instructions.
#pragma once

#include "frontend/ir/symbol.h"

#include <boost/container/small_vector.hpp>

#include <deque>

namespace monocc::ir {

/// What a value is while it is being computed with. Small integers are widened to I32, and native ones are I64.
enum class Kind : uint8_t { Void, I32, I64, F32, F64, Pointer, Object, Struct };

Kind kindOf(Type *type);
inline bool isInteger(Kind kind) { return kind == Kind::I32 || kind == Kind::I64; }
inline bool isReal(Kind kind) { return kind == Kind::F32 || kind == Kind::F64; }
inline bool isAddress(Kind kind) { return kind == Kind::Pointer || kind == Kind::Object; }
/// Whether a narrow value of the type, or of the enum's underlying type, is widened with its sign.
bool isSigned(Type *type);

enum class Op : uint8_t {
#define OP(name, spelling, effect, operands) name,
#include "frontend/ir/ops.def"
};

struct OpInfo {
  std::string_view spelling;
  enum : uint8_t { Pure, Effect, Terminator } effect;
  int operandCount;
};
const OpInfo &infoOf(Op op);

/// Their meanings are in ops.def.
enum Flag : uint16_t {
  Checked = 1,
  Unsigned = 2,
  Volatile = 4,
  Unaligned = 8,
  Immutable = 16,
  InBounds = 32,
  Tail = 64,
  Removable = 128,
  Constructs = 256,
  ReadOnly = 512,
};

enum class Comparison : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

using ValueId = uint32_t;
using BlockId = uint32_t;
using ClauseId = int32_t;
constexpr ClauseId noClause = -1;

struct Instruction {
  Op op;
  Kind kind = Kind::Void; ///< Of the result.
  boost::container::small_vector<ValueId, 3> operands = {};
  Type *type = nullptr; ///< Always set when the result is a struct.
  int64_t number = 0;
  Symbol symbol = {};
  uint16_t flags = 0;
  const Signature *signature = nullptr; ///< Of any call, flattened.
  std::vector<BlockId> targets = {};
  uint32_t ilOffset = 0; ///< Of the IL that it came from.

  bool has(Flag flag) const { return flags & flag; }
};

struct Block {
  std::vector<ValueId> instructions;
  ClauseId guard = noClause;  ///< The innermost clause whose `try` holds the block.
  ClauseId filter = noClause; ///< The clause whose filter the block belongs to.
};

struct Clause {
  enum Kind : uint8_t { Catch, Filter, Cleanup } kind;
  ClauseId next = noClause; ///< Where an exception goes that this clause does not stop.
  Type *catchType = nullptr;
  BlockId handler = 0, filter = 0;
};

struct Local {
  Type *type;
  std::string_view name; ///< Of a parameter.
  bool zeroed = false;
  bool isPinned = false; ///< What it refers to stays alive, even if nothing reads the local.
};

struct Function {
  Method *method = nullptr;
  std::vector<Local> locals;
  std::deque<Instruction> instructions;
  std::vector<Block> blocks; ///< The first is the entry.
  std::vector<Clause> clauses;
  std::vector<std::unique_ptr<Signature>> signatures; ///< Of indirect calls.
  /// Why the body only throws, if the method uses something that monocc does not support.
  std::string unsupported;

  const Instruction &operator[](ValueId id) const { return instructions[id]; }
  const Instruction &terminatorOf(const Block &block) const { return instructions[block.instructions.back()]; }
  /// The number of instructions in blocks.
  size_t size() const;
  bool contains(Op op) const;
  /// Outside its handlers.
  bool hasLoop() const;

  template <class Visit> void forEachInstruction(Visit visit) const {
    for (const Block &block : blocks)
      for (ValueId id : block.instructions)
        visit(instructions[id]);
  }

  /// Drops the pure instructions that nothing uses, so that what they name does not count as reachable.
  void removeDeadCode();
};

std::string print(const Function &function);

/// Throws std::logic_error, with the listing, if the function breaks a rule of the IR.
void verify(const Function &function);

} // namespace monocc::ir

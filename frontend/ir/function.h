// The method IR. It is typed and CIL-like, but has no stack: an instruction names its operands, which earlier
// instructions of the same block define. What lives longer goes through a local. Checks are explicit instructions.
#pragma once

#include "frontend/ir/id_list.h"
#include "frontend/ir/symbol.h"

#include <bit>
#include <bitset>
#include <deque>
#include <ranges>
#include <variant>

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

constexpr size_t opCount = std::size({
#define OP(name, spelling, effect, operands) Op::name,
#include "frontend/ir/ops.def"
});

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
  Glue = 1024,
  LeavesManagedCode = 2048,
};

enum class Comparison : uint8_t { Equal, NotEqual, Less, LessOrEqual, Greater, GreaterOrEqual };

using ValueId = uint32_t;
using BlockId = uint32_t;
using ClauseId = int32_t;
constexpr ClauseId noClause = -1;

// What an instruction may have besides its operands. ops.def says which has which, and asking for another throws.
enum class Integer : int64_t {};
enum class RealBits : uint64_t {}; ///< Of a double, so that equal ones are the same constant.
enum class LocalIndex : uint32_t {};
enum class ByteOffset : int64_t {};
enum class Stride : int64_t {};
enum class ResumedClause : ClauseId {};
enum class GuardedLoad : ValueId {};
enum class Trace : uint8_t { Fresh, Kept };
using Immediate = std::variant<std::monostate, Integer, RealBits, LocalIndex, ByteOffset, Stride, Comparison,
                               ResumedClause, GuardedLoad, Trace>;

struct Instruction {
  Op op;
  Kind kind = Kind::Void; ///< Of the result.
  IdList operands = {};
  Type *type = nullptr; ///< Always set when the result is a struct.
  Immediate immediate = {};
  [[no_unique_address]] Symbol symbol = {};
  uint16_t flags = 0;
  uint32_t ilOffset = 0;                ///< Of the IL that it came from.
  const Signature *signature = nullptr; ///< Of any call, flattened.
  IdList targets = {};

  /// Whether objects of its symbol's type may exist because of it.
  bool allocates() const;
  bool has(Flag flag) const { return flags & flag; }
  int64_t integer() const { return static_cast<int64_t>(std::get<Integer>(immediate)); }
  double real() const { return std::bit_cast<double>(std::get<RealBits>(immediate)); }
  uint32_t local() const { return static_cast<uint32_t>(std::get<LocalIndex>(immediate)); }
  int64_t offset() const { return static_cast<int64_t>(std::get<ByteOffset>(immediate)); }
  int64_t stride() const { return static_cast<int64_t>(std::get<Stride>(immediate)); }
  Comparison comparison() const { return std::get<Comparison>(immediate); }
  ClauseId resumedClause() const { return static_cast<ClauseId>(std::get<ResumedClause>(immediate)); }
  bool keepsTrace() const { return immediate == Immediate(Trace::Kept); }
};

static_assert(sizeof(Instruction) <= 80, "instructions are most of the compiler's memory");

template <class Ids> struct BasicBlock {
  Ids instructions;
  ClauseId guard = noClause;  ///< The innermost clause whose `try` holds the block.
  ClauseId filter = noClause; ///< The clause whose filter the block belongs to.
};
using Block = BasicBlock<std::ranges::iota_view<ValueId, ValueId>>;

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

/// All of a function but its code.
struct FunctionHead {
  Method *method = nullptr;
  std::vector<Local> locals;
  std::vector<Clause> clauses;
  std::vector<std::unique_ptr<Signature>> signatures; ///< Of indirect calls.
  uint32_t ilSize = 0;
  /// Why the body only throws, if the method uses something that monocc does not support.
  std::string unsupported;
};

/// A function that is being built. Any of its blocks can grow, and no instruction moves.
struct Draft : FunctionHead {
  using Block = BasicBlock<std::vector<ValueId>>;

  std::deque<Instruction> instructions;
  std::vector<Block> blocks; ///< The first is the entry.

  const Instruction &operator[](ValueId id) const { return instructions[id]; }
};

struct Function : FunctionHead {
  /// It drops the pure instructions that nothing uses, so that what they name does not count as reachable, and numbers
  /// the rest in the order of their blocks.
  explicit Function(Draft draft);

  std::vector<Instruction> instructions;
  std::vector<Block> blocks; ///< The first is the entry.

  const Instruction &operator[](ValueId id) const { return instructions[id]; }
  const Instruction &terminatorOf(const Block &block) const { return instructions[block.instructions.back()]; }
  size_t size() const { return instructions.size(); }
  bool contains(Op op) const { return ops[static_cast<size_t>(op)]; }
  bool hasTailCall() const { return flags & Tail; }
  /// The targets of backward branches, outside its handlers.
  std::vector<BlockId> loopHeads() const;
  bool hasLoop() const { return !loopHeads().empty(); }

  template <class Visit> void forEachInstruction(Visit visit) const { std::ranges::for_each(instructions, visit); }

private:
  // Those of any instruction.
  std::bitset<opCount> ops;
  uint16_t flags = 0;
};

std::string print(const Function &function);

/// Throws std::logic_error, with the listing, if the function breaks a rule of the IR.
void verify(const Function &function);

} // namespace monocc::ir

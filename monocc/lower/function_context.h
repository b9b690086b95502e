#pragma once

#include "frontend/ir/continuations.h"
#include "monocc/facts/profile.h"
#include "monocc/lower/module_context.h"
#include "monocc/lower/source_positions.h"

#include <llvm/IR/IRBuilder.h>

#include <map>

namespace monocc {

/// A lowered value: the pieces of its shape, with a small integer widened to i32; or, for a struct that is kept in
/// memory, the address of a copy that nothing changes.
using Parts = llvm::SmallVector<llvm::Value *, maxPieces>;

/// The state of lowering one function: a method, or one of its exception filters.
class FunctionContext {
public:
  static void lowerMethod(ModuleContext &module, const ir::Function &body, llvm::Function &function);

  ModuleContext &module;
  const ir::Function &body;
  llvm::Function &function;
  llvm::IRBuilder<> builder;

  const Parts &parts(const ir::Instruction &user, size_t index) const { return values[user.operands[index]]; }
  llvm::Value *operand(const ir::Instruction &user, size_t index) const { return parts(user, index).front(); }
  const ir::Instruction &source(const ir::Instruction &user, size_t index) const { return body[user.operands[index]]; }
  llvm::Type *typeOf(ir::Kind kind);
  llvm::Value *local(int64_t index) const { return locals[index]; }
  llvm::BasicBlock *newBlock(const llvm::Twine &name) {
    return llvm::BasicBlock::Create(module.context, name, &function);
  }
  llvm::BasicBlock *block(ir::BlockId id) const { return blocks[id]; }
  llvm::AllocaInst *temporary(llvm::Type *type, uint32_t alignment);
  llvm::AllocaInst *temporary(Type *type);
  llvm::Value *at(llvm::Value *address, int64_t offset);
  /// Of a symbol that an instruction names.
  llvm::Value *address(const ir::Symbol &symbol);
  /// What is known of an instruction's result, if it loads a `static readonly` field.
  StaticValues::Value staticValue(const ir::Instruction &load) const;
  bool usesFastMath() const { return builder.getFastMathFlags().any(); }

  // Values in memory: lower_memory.cpp. Without a place, the memory is this function's own.
  Parts load(Type *type, llvm::Value *address, std::optional<Place> place = {}, uint16_t flags = 0);
  void store(Type *type, llvm::Value *address, const Parts &value, std::optional<Place> place = {}, uint16_t flags = 0);
  /// An address at which the value can be read.
  llvm::Value *inMemory(Type *type, const Parts &value);
  /// Between a small integer's own width and i32. Other values are unchanged.
  llvm::Value *widen(llvm::Value *value, Type *type);
  llvm::Value *narrow(llvm::Value *value, Type *type);
  /// Reads something that only the runtime writes.
  llvm::LoadInst *loadRuntime(llvm::Type *type, llvm::Value *address);
  /// The same, for what is in place before any compiled code can reach it, and never changes.
  llvm::LoadInst *loadInvariant(llvm::Type *type, llvm::Value *address);
  /// Keeps an object alive until the `pinned` local is next set, or the function ends.
  void pin(int64_t local, llvm::Value *pointer);

  // Calls: lower_calls.cpp.
  /// A call, or an invoke if the current block is in a `try`.
  llvm::CallBase *call(llvm::FunctionCallee callee, llvm::ArrayRef<llvm::Value *> arguments);
  llvm::CallBase *callRuntime(const NativeHelper &helper, llvm::ArrayRef<llvm::Value *> arguments);
  Parts lowerCall(const ir::Instruction &call);
  void lowerReturn(const ir::Instruction &instruction);
  llvm::Value *virtualTarget(llvm::Value *receiver, Method *declared);

  // Exceptions: lower_exceptions.cpp.
  void throwIf(llvm::Value *condition, const ManagedHelper &fault);
  void initializeClass(const ir::Symbol &state);
  void lowerThrow(const ir::Instruction &instruction);
  void resumeUnwind(ir::ClauseId clause);
  llvm::Value *caughtException();

private:
  FunctionContext(ModuleContext &module, const ir::Function &body, llvm::Function &function, ir::ClauseId filter);

  /// The locals that filters use live together in one record, after the link that the runtime keeps there.
  struct FilterFrame {
    std::map<int64_t, uint32_t> offsets;
    uint32_t size = 0;
  };
  static FilterFrame layOutFilterFrame(const ir::Function &body);

  void allocateLocals(llvm::Value *frame);
  void receiveParameters();
  void lowerBlocks();
  Parts lower(const ir::Instruction &instruction);
  void lowerTerminator(const ir::Instruction &instruction);

  void appendArgument(llvm::SmallVectorImpl<llvm::Value *> &arguments, const abi::Passing &passing, Type *type,
                      const Parts &value);
  Parts receive(const abi::Passing &passing, Type *type, llvm::ArrayRef<llvm::Value *> registers);
  Parts receiveResult(const abi::Passing &passing, Type *type, llvm::Value *resultOrBuffer);
  bool canTailCall(const ir::Instruction &call, const abi::FunctionAbi &abi) const;
  llvm::CallBase *callAs(const abi::FunctionAbi &abi, llvm::Value *target, llvm::ArrayRef<llvm::Value *> arguments);
  llvm::CallBase *callLeavingManagedCode(abi::FunctionAbi abi, llvm::Value *target,
                                         llvm::SmallVector<llvm::Value *, 8> arguments);
  llvm::Value *targetOf(const ir::Instruction &op, llvm::ArrayRef<llvm::Value *> arguments);
  llvm::Value *callWithGuards(const ir::Instruction &op, const abi::FunctionAbi &abi,
                              llvm::ArrayRef<llvm::Value *> arguments, const CallTargets &targets);
  llvm::Value *castWithGuards(const ir::Instruction &op, const abi::FunctionAbi &abi,
                              llvm::ArrayRef<llvm::Value *> arguments, const CallTargets &targets);

  void returnValue(const Parts &value);

  // Calls of continuations: lower_exits.cpp.
  void prepareExits();
  void continueIn(Method *continuation, ir::BlockId block);
  void lowerOmittedBlock(ir::BlockId block);
  /// At the start of a block.
  void leaveIfLoopIsLong(ir::BlockId block);

  // Profiles: lower_profile.cpp.
  void prepareProfile();
  void defineCounters();
  void count(llvm::Value *index);
  /// For a branch or a switch that has just been made.
  void profileChoice(const ir::Instruction &op, llvm::Instruction *choice);
  void sampleCall(const ir::Instruction &op, llvm::ArrayRef<llvm::Value *> arguments);

  /// Null if an exception here leaves the function.
  llvm::BasicBlock *landingPad();
  llvm::BasicBlock *dispatchBlock(ir::ClauseId clause);
  llvm::Constant *clauseRecord(ir::ClauseId clause);
  llvm::Value *exceptionSlot(ir::ClauseId clause);

  /// The clause whose filter this function is, if any.
  const ir::ClauseId filter;
  SourcePositions positions;
  const FilterFrame frameLayout;
  llvm::Value *filterFrame = nullptr;
  abi::FunctionAbi ownAbi;
  std::vector<llvm::Value *> locals;
  std::map<int64_t, llvm::Value *> pinSlots; ///< By local.
  std::vector<llvm::BasicBlock *> blocks;
  std::vector<Parts> values;
  ir::BlockId currentBlock = 0;
  ir::ClauseId guard = ir::noClause;          ///< Of the block being lowered.
  std::optional<CounterLayout> counterLayout; ///< If there are counters or counts.
  llvm::Value *counters = nullptr;
  std::vector<const ir::Instruction *> sampledCalls;
  std::span<const uint64_t> counts;
  bool hasOwnCounts = false;          ///< They are of this program, and not the framework's usual ones.
  std::vector<ir::BlockId> loopHeads; ///< Of the loops that this code may leave.
  llvm::Value *turnsLeft = nullptr, *handoverRecord = nullptr;
  SideExits sideExits;
  std::optional<ir::Handovers> handovers;
  std::map<ir::ClauseId, llvm::BasicBlock *> landingPads, dispatchBlocks;
  std::map<ir::ClauseId, llvm::Constant *> filterRecords;
  /// The exception in flight, under `noClause`, and the one that each cleanup has interrupted.
  std::map<ir::ClauseId, llvm::Value *> exceptionSlots;
  std::map<std::tuple<ir::ClauseId, std::string_view, llvm::DILocation *>, llvm::BasicBlock *> faultBlocks;
};

/// Sets what every function with managed code needs, wherever it was made.
void markAsManagedCode(llvm::Function &function);

// One function for each kind of instruction, by topic.

llvm::Value *lowerNumber(llvm::IRBuilder<> &builder, const ir::Instruction &op);
/// These two never throw: a division has been checked, and no real becomes an integer.
llvm::Value *uncheckedBinary(llvm::IRBuilder<> &builder, const ir::Instruction &op, llvm::Value *left,
                             llvm::Value *right);
llvm::Value *uncheckedConvert(llvm::IRBuilder<> &builder, const ir::Instruction &op, llvm::Value *value);
llvm::Value *lowerBinary(FunctionContext &fn, const ir::Instruction &op);
llvm::Value *lowerCompare(FunctionContext &fn, const ir::Instruction &op);
llvm::Value *lowerConvert(FunctionContext &fn, const ir::Instruction &op);
void lowerCheck(FunctionContext &fn, const ir::Instruction &op);

Parts lowerZero(FunctionContext &fn, Type *type);
Parts lowerLoad(FunctionContext &fn, const ir::Instruction &op);
void lowerStore(FunctionContext &fn, const ir::Instruction &op, Type *type, llvm::Value *address);
llvm::Value *lowerAddressArithmetic(FunctionContext &fn, const ir::Instruction &op);
llvm::Value *lowerLength(FunctionContext &fn, const ir::Instruction &op);
Parts lowerExtract(FunctionContext &fn, const ir::Instruction &op);
Parts lowerReinterpret(FunctionContext &fn, const ir::Instruction &op);
void lowerBlockOperation(FunctionContext &fn, const ir::Instruction &op);
llvm::Value *lowerStackAlloc(FunctionContext &fn, llvm::Value *size);
llvm::Value *lowerAllocation(FunctionContext &fn, const ir::Instruction &op);

} // namespace monocc

// Counting branches and sampling calls for a profile, and weighing branches by one.
#include "monocc/lower/function_context.h"

#include "contract/profile_format.h"
#include "frontend/types/dispatch.h"
#include "monocc/facts/call_samples.h"
#include "monocc/facts/framework_weights.h"

#include <llvm/IR/ProfDataUtils.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace monocc {
namespace {

/// Where a block goes on, if it only computes a few values. All returns count as one place.
std::optional<ir::BlockId> exitOfShortArm(const ir::Function &body, ir::BlockId arm) {
  using enum ir::Op;
  constexpr size_t maxSize = 24;
  const ir::Block &block = body.blocks[arm];
  auto onlyComputes = [&](ir::ValueId id) {
    ir::Op op = body[id].op;
    return (ir::infoOf(op).effect == ir::OpInfo::Pure && !body[id].allocates()) || op == StoreLocal ||
           op == CheckNull || op == CheckBounds || op == Jump || op == Return;
  };
  if (block.instructions.size() > maxSize || !std::ranges::all_of(block.instructions, onlyComputes))
    return std::nullopt;
  const ir::Instruction &last = body.terminatorOf(block);
  return last.op == Jump ? last.targets[0] : std::numeric_limits<ir::BlockId>::max();
}

/// LLVM keeps a branch that it knows to be predictable, where it would otherwise make a `select`. A loop such as
/// `if (x > max) max = x` would then not be vectorised.
bool mayBecomeSelect(const ir::Function &body, const ir::Instruction &branch) {
  std::optional<ir::BlockId> first = exitOfShortArm(body, branch.targets[0]),
                             second = exitOfShortArm(body, branch.targets[1]);
  return first == branch.targets[1] || second == branch.targets[0] || (first && first == second);
}

/// Other programs' counts say which way a branch leans, but not that a path is never taken, nor how long a loop runs.
/// False if nothing is left of them.
bool soften(const ir::Function &body, const ir::Instruction &choice, llvm::MutableArrayRef<uint64_t> weights) {
  constexpr uint64_t fewestRuns = 100, longestOdds = 32;
  auto goesBack = [&](ir::BlockId target) {
    return body[body.blocks[target].instructions.front()].ilOffset <= choice.ilOffset;
  };
  uint64_t total = llvm::sum_of(weights);
  for (uint64_t &weight : weights)
    weight = std::max(weight, total / longestOdds);
  return total >= fewestRuns && std::ranges::none_of(choice.targets, goesBack);
}

} // namespace

void FunctionContext::prepareProfile() {
  const UnitOptions &unit = module.options.unit;
  if (unit.facts)
    counts = unit.facts->countsOf(body.method);
  hasOwnCounts = !counts.empty();
  if (hasOwnCounts) // The code generator trusts the weights more if it is told that they were measured.
    function.setEntryCount(counts.front());
  // Inlined, an enumerator's test becomes that of the caller's loop, which LLVM would then take to be short.
  bool endsCallersLoop = function.hasAvailableExternallyLinkage() && body.method->name().ends_with("MoveNext");
  if (!hasOwnCounts && module.options.isOptimized && !module.provider.options.isFreestanding && !endsCallersLoop)
    counts = usualCountsOf(body);
  if (unit.countsBranches || unit.isInstrumented || !counts.empty())
    counterLayout.emplace(body);

  if (unit.countsBranches) {
    sampledCalls = sampledCallsOf(body);
    defineCounters();
  }
  if (unit.isInstrumented && !function.hasAvailableExternallyLinkage()) {
    sampledCalls = sampledCallsOf(body);
    size_t size = counterLayout->size * sizeof(uint64_t) + sampledCalls.size() * sizeof(CallSamples);
    llvm::GlobalVariable *recording =
        module.module.getOrInsertGlobal(recordingSymbol, llvm::ArrayType::get(builder.getInt8Ty(), size));
    recording->setVisibility(llvm::GlobalValue::HiddenVisibility);
    counters = recording;
  }
  if (counters)
    count(builder.getInt64(0));
}

void FunctionContext::defineCounters() {
  size_t words = counterLayout->size + sampledCalls.size() * sizeof(CallSamples) / sizeof(uint64_t);
  llvm::Constant *contents = llvm::ConstantStruct::getAnon(
      {builder.CreateGlobalString(function.getName(), "", 0, &module.module), builder.getInt64(counterLayout->shape),
       builder.getInt64(counterLayout->size), builder.getInt64(sampledCalls.size()),
       llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt64Ty(), words))});
  auto *record = new llvm::GlobalVariable(module.module, contents->getType(), false, llvm::GlobalValue::InternalLinkage,
                                          contents, "counters");

  record->setSection(runtime::profileSection);
  record->setAlignment(llvm::Align(alignof(runtime::ProfileRecord)));
  // Only the runtime reads the counts, so the optimiser must be told to keep them.
  llvm::appendToCompilerUsed(module.module, {record});
  counters = at(record, sizeof(runtime::ProfileRecord));
}

// Threads may lose each other's counts, which is cheaper than contending for them.
void FunctionContext::count(llvm::Value *index) {
  llvm::Value *counter = builder.CreateInBoundsGEP(builder.getInt64Ty(), counters, index);
  llvm::LoadInst *before = builder.CreateLoad(builder.getInt64Ty(), counter);
  llvm::StoreInst *after = builder.CreateStore(builder.CreateAdd(before, builder.getInt64(1)), counter);
  for (llvm::Instruction *access : std::initializer_list<llvm::Instruction *>{before, after})
    access->setMetadata(llvm::LLVMContext::MD_tbaa, module.aliasing.counterTag());
}

void FunctionContext::profileChoice(const ir::Instruction &op, llvm::Instruction *choice) {
  if (!counterLayout)
    return;
  uint32_t first = counterLayout->firstOfBlock[currentBlock];
  if (first == 0)
    return;
  if (counters) {
    llvm::IRBuilderBase::InsertPointGuard restore(builder);
    builder.SetInsertPoint(choice);
    llvm::Value *tested = operand(op, 0);
    llvm::Value *taken =
        op.op == ir::Op::Branch
            ? builder.CreateIsNull(tested)
            : builder.CreateBinaryIntrinsic(llvm::Intrinsic::umin, tested,
                                            llvm::ConstantInt::get(tested->getType(), op.targets.size() - 1));
    count(builder.CreateAdd(builder.CreateZExt(taken, builder.getInt64Ty()), builder.getInt64(first)));
  }
  // The framework's loops are vectorised by hand, if at all, so there a predictable branch may as well stay.
  bool weighsAll = hasOwnCounts && !body.method->isUserCode();
  if (counts.empty() || (op.op == ir::Op::Branch && !weighsAll && mayBecomeSelect(body, op)))
    return;
  llvm::SmallVector<uint64_t> weights(llvm::ArrayRef(counts.data() + first, op.targets.size()));
  if (!hasOwnCounts && !soften(body, op, weights))
    return;
  if (op.op == ir::Op::Switch) // LLVM has the default first.
    std::ranges::rotate(weights, weights.end() - 1);
  if (std::ranges::max(weights) > 0)
    llvm::setFittedBranchWeights(*choice, weights, /*IsExpected=*/false);
}

void FunctionContext::sampleCall(const ir::Instruction &op, llvm::ArrayRef<llvm::Value *> arguments) {
  auto sampled = std::ranges::find(sampledCalls, &op);
  if (sampled == sampledCalls.end())
    return;
  bool isCast = op.op == ir::Op::Call;
  bool isKeyed = op.op == ir::Op::CallVirtual && isDispatchedByKey(op.symbol.method());
  llvm::BasicBlock *after = isCast ? newBlock("sampled") : nullptr;
  if (isCast) {
    llvm::BasicBlock *hasObject = newBlock("has_object");
    builder.CreateCondBr(builder.CreateIsNull(arguments[0]), after, hasObject);
    builder.SetInsertPoint(hasObject);
  }

  size_t offset = counterLayout->size * sizeof(uint64_t) + (sampled - sampledCalls.begin()) * sizeof(CallSamples);
  builder.CreateCall(
      module.module.getOrInsertFunction(sampleCallSymbol, builder.getVoidTy(), module.pointerType, module.pointerType),
      {at(counters, static_cast<int64_t>(offset)),
       isCast || isKeyed ? loadRuntime(module.pointerType, arguments[0]) : targetOf(op, arguments)});
  if (isCast) {
    builder.CreateBr(after);
    builder.SetInsertPoint(after);
  }
}

} // namespace monocc

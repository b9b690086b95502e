// Counting branches for a profile, and weighing them by one.
#include "monocc/lower/function_context.h"

#include "contract/profile_format.h"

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

} // namespace

void FunctionContext::defineCounters() {
  auto *counterType = llvm::ArrayType::get(builder.getInt64Ty(), counterLayout->size);
  llvm::Constant *contents = llvm::ConstantStruct::getAnon(
      {builder.CreateGlobalString(function.getName(), "", 0, &module.module), builder.getInt64(counterLayout->shape),
       builder.getInt64(counterLayout->size), llvm::Constant::getNullValue(counterType)});
  auto *record = new llvm::GlobalVariable(module.module, contents->getType(), false, llvm::GlobalValue::InternalLinkage,
                                          contents, "counters");

  record->setSection(runtime::profileSection);
  record->setAlignment(llvm::Align(alignof(runtime::ProfileRecord)));
  // Only the runtime reads the counts, so the optimiser must be told to keep them.
  llvm::appendToCompilerUsed(module.module, {record});
  counters = at(record, sizeof(runtime::ProfileRecord));
  count(builder.getInt64(0));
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
  if (counts.empty() || (op.op == ir::Op::Branch && mayBecomeSelect(body, op)))
    return;
  llvm::SmallVector<uint64_t> weights(llvm::ArrayRef(counts.data() + first, op.targets.size()));
  if (op.op == ir::Op::Switch) // LLVM has the default first.
    std::ranges::rotate(weights, weights.end() - 1);
  if (std::ranges::max(weights) > 0)
    llvm::setFittedBranchWeights(*choice, weights, /*IsExpected=*/false);
}

} // namespace monocc

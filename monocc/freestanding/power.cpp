#include "monocc/freestanding/power.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>

namespace monocc {

void widenNarrowAtomicOperands(llvm::Module &module) {
  using llvm::AtomicRMWInst;
  llvm::Type *word = llvm::Type::getInt32Ty(module.getContext());
  auto *opaque =
      llvm::InlineAsm::get(llvm::FunctionType::get(word, {word}, false), "", "=r,0", /*hasSideEffects=*/false);
  for (llvm::Function &function : module) {
    for (llvm::Instruction &instruction : llvm::instructions(function)) {
      auto *update = llvm::dyn_cast<AtomicRMWInst>(&instruction);
      if (!update || update->getType()->getScalarSizeInBits() >= 32 ||
          (update->getOperation() != AtomicRMWInst::UMin && update->getOperation() != AtomicRMWInst::UMax))
        continue;
      llvm::IRBuilder<> builder(update);
      llvm::Value *wide = builder.CreateCall(opaque, {builder.CreateZExt(update->getValOperand(), word)});
      update->setOperand(1, builder.CreateTrunc(wide, update->getType()));
    }
  }
}

} // namespace monocc

#include "monocc/markers/markers.h"

#include <llvm/IR/Module.h>

namespace monocc {

void markAllocation(llvm::CallBase &call, uint64_t fixedSize, uint64_t elementSize) {
  call.addFnAttr(llvm::Attribute::get(call.getContext(), fixedSizeAttribute, std::to_string(fixedSize)));
  call.addFnAttr(llvm::Attribute::get(call.getContext(), elementSizeAttribute, std::to_string(elementSize)));
}

bool isArrayElement(const llvm::Instruction &access) {
  const llvm::MDNode *tag = access.getMetadata(llvm::LLVMContext::MD_tbaa);
  return tag && llvm::cast<llvm::MDString>(llvm::cast<llvm::MDNode>(tag->getOperand(1))->getOperand(0))
                    ->getString()
                    .ends_with(elementTagSuffix);
}

llvm::Value *launder(llvm::IRBuilder<> &builder, llvm::Value *pointer) {
  llvm::Module &module = *builder.GetInsertBlock()->getModule();
  auto *function = llvm::cast<llvm::Function>(
      module.getOrInsertFunction(launderName, builder.getPtrTy(), builder.getPtrTy()).getCallee());
  function->setDoesNotAccessMemory();
  function->setDoesNotThrow();
  function->setWillReturn();
  function->setSpeculatable();
  // Any other call's result is taken to be none of the objects that escape only after the call.
  llvm::CaptureInfo throughResult(llvm::CaptureComponents::None, llvm::CaptureComponents::All);
  function->addParamAttr(0, llvm::Attribute::getWithCaptureInfo(module.getContext(), throughResult));
  // It makes no code, so it must not discourage inlining.
  function->addFnAttr("call-inline-cost", "0");
  return builder.CreateCall(function, {pointer});
}

} // namespace monocc

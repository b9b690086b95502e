#pragma once

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/Module.h>

namespace monocc {

/// Whether the processor may let other threads see plain stores, or plain loads, out of order. x86-64 does neither.
inline bool isWeaklyOrdered(const llvm::Module &module) {
  return !module.getTargetTriple().isX86() && !module.getTargetTriple().isGPU();
}

/// Keeps a store after what comes before it, as a signal handler on the same thread would see them.
inline void keepInProgramOrder(llvm::StoreInst &store) {
  if (!isWeaklyOrdered(*store.getModule()))
    return store.setAtomic(llvm::AtomicOrdering::Release, llvm::SyncScope::SingleThread);

  // There LLVM makes a store that releases into a barrier, whatever its scope. A fence for one thread is no
  // instruction.
  llvm::IRBuilder<>(&store).CreateFence(llvm::AtomicOrdering::Release, llvm::SyncScope::SingleThread);
  store.setAtomic(llvm::AtomicOrdering::Monotonic, llvm::SyncScope::SingleThread);
}

} // namespace monocc

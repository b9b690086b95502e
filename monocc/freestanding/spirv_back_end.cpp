#include "monocc/freestanding/spirv_back_end.h"

#include <llvm/CodeGen/Passes.h>
#include <llvm/Pass.h>
#include <llvm/Support/BuryPointer.h>

#include <mutex>

namespace monocc {
namespace {

class KeepsMachineFunctions final : public llvm::legacy::PassManager {
public:
  void add(llvm::Pass *pass) override {
    std::unique_ptr<llvm::Pass> owned(pass);
    if (owned->getPassID() != freeing->getPassID())
      PassManager::add(owned.release());
  }

private:
  const std::unique_ptr<llvm::Pass> freeing{llvm::createFreeMachineFunctionPass()};
};

} // namespace

void numberSpirvScopes(llvm::LLVMContext &context) {
  for (const char *scope : {"subgroup", "workgroup", "device"})
    context.getOrInsertSyncScopeID(scope);
}

void runSpirvBackEnd(llvm::Module &module, llvm::function_ref<void(llvm::legacy::PassManager &)> addPasses) {
  static std::mutex mutex;
  std::scoped_lock lock(mutex);
  auto passes = std::make_unique<KeepsMachineFunctions>();
  addPasses(*passes);
  passes->run(module);
  // A function at the address of an earlier one would get that one's labels (LLVM's issue 160613), so none is freed.
  llvm::BuryPointer(std::move(passes));
}

} // namespace monocc

#include "monocc/passes/speculation.h"

#include <llvm/Transforms/Scalar/SimplifyCFG.h>

namespace monocc {
namespace {

constexpr llvm::StringLiteral squareRoots[] = {"llvm.sqrt.f32", "llvm.sqrt.f64"};

void setSpeculatable(llvm::Module &module, bool isSpeculatable) {
  for (llvm::StringRef name : squareRoots) {
    if (llvm::Function *root = module.getFunction(name); root && isSpeculatable)
      root->setSpeculatable();
    else if (root)
      root->removeFnAttr(llvm::Attribute::Speculatable);
  }
}

} // namespace

void keepSquareRootsBehindBranches(llvm::Module &module, llvm::PassInstrumentationCallbacks &callbacks) {
  if (llvm::none_of(squareRoots, [&](llvm::StringRef name) { return module.getFunction(name); }))
    return;
  callbacks.registerBeforeNonSkippedPassCallback([&module](llvm::StringRef pass, const llvm::Any &) {
    setSpeculatable(module, pass != llvm::SimplifyCFGPass::name());
  });
}

} // namespace monocc

#pragma once

#include <llvm/IR/Module.h>
#include <llvm/IR/PassInstrumentation.h>

namespace monocc {

/// Keeps SimplifyCFG from computing a square root that a branch would skip, as in `if (d < 0) return; ... Sqrt(d)`.
/// It counts one as a single cheap instruction. Other passes may still hoist it, and the vectoriser masks it.
void keepSquareRootsBehindBranches(llvm::Module &module, llvm::PassInstrumentationCallbacks &callbacks);

} // namespace monocc

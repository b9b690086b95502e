// Stack traces name inlined methods too. Each call is given a debug location, which LLVM's inliner extends into a chain
// of callers. As machine code is written, the chains become text, and each such call gets an entry.
#pragma once

#include "frontend/types/method.h"

#include <llvm/IR/DIBuilder.h>

namespace llvm {
class AsmPrinter;
}

namespace monocc {

/// Attaches methods' names to their functions and calls, before optimisation.
class TraceNames {
public:
  explicit TraceNames(llvm::Module &module);
  TraceNames(const TraceNames &) = delete;
  ~TraceNames() { builder.finalize(); }

  void add(llvm::Function &function, Method *method);

private:
  llvm::DIBuilder builder;
  llvm::DICompileUnit *unit;
};

/// Makes the printer write the tables that the runtime reads: a MethodEntry, and a CallEntry for each inlined call.
void addTraceTables(llvm::AsmPrinter &printer);

} // namespace monocc

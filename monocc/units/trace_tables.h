// Stack traces name inlined methods too. Each call has a debug location, which LLVM's inliner extends into a chain of
// callers. As machine code is written, the chains become text, and each call whose text is not the method's gets an
// entry.
#pragma once

namespace llvm {
class AsmPrinter;
}

namespace monocc {

/// Makes the printer write the tables that the runtime reads: the frames of each function, and of each inlined call.
void addTraceTables(llvm::AsmPrinter &printer);

} // namespace monocc

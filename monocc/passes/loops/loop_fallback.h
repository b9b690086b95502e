#pragma once

namespace llvm {
class DominatorTree;
class Loop;
class LoopInfo;
class ScalarEvolution;
} // namespace llvm

namespace monocc {

/// The attribute of a fallback, which keeps LLVM's vectoriser and our own passes away from it.
constexpr const char *fallbackMark = "llvm.loop.isvectorized";

/// Copies a loop, which must be in simplified and closed form, and gives the copy. The old preheader ends
/// with a branch on `true` to the loop, and otherwise to the copy. The caller sets the real condition.
llvm::Loop &addFallback(llvm::Loop &loop, llvm::LoopInfo &loops, llvm::DominatorTree &dominators,
                        llvm::ScalarEvolution &evolution);

} // namespace monocc

#pragma once

#include "frontend/metadata/local_scopes.h"
#include "frontend/metadata/source_map.h"
#include "monocc/lower/module_context.h"

namespace monocc {

/// Debug locations for one method's code. Stack traces and `monocc explain` read them, and under `-g` they become
/// DWARF. A line is 0 if it is not known.
class SourcePositions {
public:
  SourcePositions(ModuleContext &module, llvm::Function &function, const ir::Function &body);

  llvm::DILocation *at(uint32_t ilOffset) const;
  /// Of the code that puts the arguments in their places.
  llvm::DILocation *prologue() const;
  /// Of a call for which stack traces show no frame.
  llvm::DILocation *unseen() const;
  /// Names the parameters and the source's locals, given the address of each of the body's locals.
  void describeVariables(std::span<llvm::Value *const> addresses, llvm::BasicBlock *entry);

private:
  llvm::DISubroutineType *signature();
  void openScopes();

  ModuleContext &module;
  const ir::Function &body;
  std::vector<SequencePoint> points;
  std::vector<LocalScope> scopes;
  std::vector<llvm::DILocalScope *> blocks; ///< One for each of `scopes`.
  llvm::DISubprogram *subprogram;
};

/// How stack traces show the method that a location is in.
struct Frame {
  llvm::StringRef assembly;
  llvm::StringRef type;   ///< The start of its name, which the type's other methods have too.
  llvm::StringRef method; ///< The rest, after a tab if it is async. Empty if they leave it out.

  std::string name() const { return (type + method.ltrim('\t')).str(); }
};
Frame frameOf(const llvm::DILocation &location);

} // namespace monocc

#pragma once

#include "frontend/metadata/source_map.h"
#include "frontend/types/method.h"

#include <llvm/IR/DIBuilder.h>

namespace monocc {

/// Debug locations for one method's code. They produce no DWARF: stack traces and `monocc explain` read them.
///
/// A scope's name is the method's in stack traces, or empty if those leave it out. Its file's directory is the
/// assembly's name. A line is 0 if it is not known.
class SourcePositions {
public:
  SourcePositions(llvm::DIBuilder &builder, llvm::Function &function, Method *method);

  llvm::DILocation *at(uint32_t ilOffset) const;

private:
  llvm::DIBuilder &builder;
  std::vector<SequencePoint> points;
  llvm::DISubprogram *scope;
};

} // namespace monocc

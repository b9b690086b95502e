#pragma once

#include "monocc/units/inlining.h"

#include <llvm/IR/Module.h>

namespace monocc {

/// Takes units from method IR to machine code. Each thread needs its own.
class MethodCompiler {
public:
  MethodCompiler(const Target &target, bool fastMath);
  MethodCompiler(const MethodCompiler &) = delete;
  ~MethodCompiler();

  /// The only step that uses the type system, so the only one that needs its lock.
  std::unique_ptr<llvm::Module> lower(const Unit &unit, BodyProvider &provider, llvm::LLVMContext &context);
  void optimize(llvm::Module &module, OptLevel level);
  std::string emitObject(llvm::Module &module, OptLevel level);
  std::string emitAssembly(llvm::Module &module, OptLevel level);

  llvm::TargetMachine &machine(OptLevel level);

  const Target &target;

private:
  struct Backend;
  Backend &backend(OptLevel level);

  bool fastMath;
  std::map<OptLevel, std::unique_ptr<Backend>> backends;
};

/// The symbols that an object file uses and does not define.
std::vector<std::string> undefinedSymbols(std::string_view object);

} // namespace monocc

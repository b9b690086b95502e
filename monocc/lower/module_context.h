#pragma once

#include "frontend/import/body_provider.h"
#include "monocc/abi/convention.h"
#include "monocc/abi/link_names.h"
#include "monocc/facts/unit_options.h"
#include "monocc/lower/aliasing.h"
#include "monocc/lower/debug_types.h"
#include "monocc/lower/static_values.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/Module.h>

namespace monocc {

class FunctionContext;

struct LoweringOptions {
  /// Supplied by intrinsics/, which builds on the rest of lowering.
  llvm::SmallVector<llvm::Value *, maxPieces> (*lowerIntrinsic)(FunctionContext &, const ir::Instruction &);
  bool isOptimized = true;
  bool hasCollector = true;
  bool hasFma = false;
  bool hasWeakAtomics = false; ///< As `Target` has it.
  bool fastMath = false;       ///< Applies to the user's methods; the class library relies on exact arithmetic.
  UnitOptions unit = {};
};

/// What the functions of one LLVM module share.
class ModuleContext {
public:
  ModuleContext(llvm::Module &module, BodyProvider &provider, const LoweringOptions &options);
  ModuleContext(const ModuleContext &) = delete;
  ~ModuleContext() { debugInfo.finalize(); }

  llvm::Module &module;
  llvm::LLVMContext &context;
  BodyProvider &provider;
  const LoweringOptions options;
  Aliasing aliasing;
  StaticValues staticValues;
  llvm::DIBuilder debugInfo;
  DebugTypes debugTypes{debugInfo};
  llvm::PointerType *const pointerType;

  const abi::Shape &shapeOf(Type *type);
  llvm::Function *function(Method *method);
  llvm::Function *function(const NativeHelper &helper);
  /// The address of any symbol.
  llvm::Constant *address(const ir::Symbol &symbol);

  /// Where shared code finds the symbol in its table. Nothing if it has it as a constant.
  std::optional<uint32_t> placeInTable(const ir::Symbol &symbol) const;

  /// Gives the method's function its body.
  llvm::Function *define(Method *method);

private:
  llvm::Function *declare(const std::string &name, const abi::FunctionAbi &abi);
  llvm::GlobalVariable *declareData(const ir::Symbol &symbol);

  std::unordered_map<Type *, abi::Shape> shapes;
  boost::unordered_flat_map<ir::Symbol, llvm::Constant *> symbols;
  boost::unordered_flat_map<ir::Symbol, uint32_t> tablePlaces;
};

} // namespace monocc

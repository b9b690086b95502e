#include "monocc/passes/exact_math.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Module.h>

#include <cmath>

namespace monocc {
namespace {

template <float (*Function)(float)> double unary(double x, double) { return Function(static_cast<float>(x)); }

template <class Real, Real (*Function)(Real, Real)> double binary(double x, double y) {
  return Function(static_cast<Real>(x), static_cast<Real>(y));
}

struct HiddenFunction {
  const char *intrinsic, *standIn;
  double (*evaluate)(double, double);
};

constexpr HiddenFunction hiddenFunctions[] = {
    {"llvm.acos.f32", "monocc.acosf", unary<acosf>},      {"llvm.asin.f32", "monocc.asinf", unary<asinf>},
    {"llvm.atan.f32", "monocc.atanf", unary<atanf>},      {"llvm.atan2.f32", "monocc.atan2f", binary<float, atan2f>},
    {"llvm.cos.f32", "monocc.cosf", unary<cosf>},         {"llvm.cosh.f32", "monocc.coshf", unary<coshf>},
    {"llvm.exp.f32", "monocc.expf", unary<expf>},         {"llvm.log.f32", "monocc.logf", unary<logf>},
    {"llvm.log10.f32", "monocc.log10f", unary<log10f>},   {"llvm.log2.f32", "monocc.log2f", unary<log2f>},
    {"llvm.pow.f32", "monocc.powf", binary<float, powf>}, {"llvm.pow.f64", "monocc.pow", binary<double, pow>},
    {"llvm.sin.f32", "monocc.sinf", unary<sinf>},         {"llvm.sinh.f32", "monocc.sinhf", unary<sinhf>},
    {"llvm.tan.f32", "monocc.tanf", unary<tanf>},         {"llvm.tanh.f32", "monocc.tanhf", unary<tanhf>},
};

llvm::SmallVector<llvm::CallInst *> callsOf(llvm::Function *callee) {
  llvm::SmallVector<llvm::CallInst *> calls;
  if (callee)
    for (llvm::User *user : callee->users())
      calls.push_back(llvm::cast<llvm::CallInst>(user));
  return calls;
}

bool fold(llvm::CallInst &call, const HiddenFunction &hidden) {
  auto *first = llvm::dyn_cast<llvm::ConstantFP>(call.getArgOperand(0));
  auto *last = llvm::dyn_cast<llvm::ConstantFP>(call.getArgOperand(call.arg_size() - 1));
  if (!first || !last)
    return false;

  double result = hidden.evaluate(first->getValue().convertToDouble(), last->getValue().convertToDouble());
  call.replaceAllUsesWith(llvm::ConstantFP::get(call.getType(), result));
  call.eraseFromParent();
  return true;
}

} // namespace

llvm::PreservedAnalyses HideInexactMathPass::run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
  for (const HiddenFunction &hidden : hiddenFunctions) {
    llvm::Function *intrinsic = module.getFunction(hidden.intrinsic);
    for (llvm::CallInst *call : callsOf(intrinsic))
      if (!call->hasApproxFunc())
        call->setCalledFunction(
            module.getOrInsertFunction(hidden.standIn, intrinsic->getFunctionType(), intrinsic->getAttributes()));
  }
  return llvm::PreservedAnalyses::none();
}

llvm::PreservedAnalyses FoldHiddenMathPass::run(llvm::Function &function, llvm::FunctionAnalysisManager &) {
  bool changed = false;
  for (const HiddenFunction &hidden : hiddenFunctions)
    for (llvm::CallInst *call : callsOf(function.getParent()->getFunction(hidden.standIn)))
      changed |= call->getFunction() == &function && fold(*call, hidden);
  return changed ? llvm::PreservedAnalyses::allInSet<llvm::CFGAnalyses>() : llvm::PreservedAnalyses::all();
}

llvm::PreservedAnalyses RestoreHiddenMathPass::run(llvm::Module &module, llvm::ModuleAnalysisManager &) {
  for (const HiddenFunction &hidden : hiddenFunctions) {
    llvm::Function *standIn = module.getFunction(hidden.standIn);
    if (!standIn)
      continue;

    // The code generator folds too, so it must find no constants.
    llvm::FunctionCallee intrinsic = module.getOrInsertFunction(hidden.intrinsic, standIn->getFunctionType());
    for (llvm::CallInst *call : callsOf(standIn))
      if (!fold(*call, hidden))
        call->setCalledFunction(intrinsic);
    standIn->eraseFromParent();
  }
  return llvm::PreservedAnalyses::none();
}

} // namespace monocc

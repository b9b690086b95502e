// A landing pad lists every clause that could stop an exception at its calls, innermost first; the runtime chooses one
// while it searches, and passes its selector. From the pad a chain of dispatch blocks, one for each clause, either
// enters the chosen handler or runs a cleanup and goes on outward. A filter is a function of its own.
#include "monocc/lower/function_context.h"

#include "monocc/lower/implicit_calls.h"
#include "monocc/markers/memory_order.h"

#include "contract/records.h"

namespace monocc {

using llvm::BasicBlock;
using llvm::Value;

namespace {

llvm::StructType *padType(llvm::IRBuilder<> &builder) {
  return llvm::StructType::get(builder.getPtrTy(), builder.getInt32Ty());
}

llvm::MDNode *rarely(FunctionContext &fn) { return llvm::MDBuilder(fn.module.context).createUnlikelyBranchWeights(); }

void usePersonality(FunctionContext &fn) {
  llvm::FunctionCallee routine =
      fn.module.module.getOrInsertFunction(native::monocc_personality.name, fn.builder.getInt32Ty());
  fn.function.setPersonalityFn(llvm::cast<llvm::Constant>(routine.getCallee()));
}

} // namespace

void FunctionContext::throwIf(Value *condition, const ManagedHelper &fault) {
  assert(llvm::is_contained(implicitHelpers, fault) && "every program has the helper");
  if (auto *known = llvm::dyn_cast<llvm::ConstantInt>(condition); known && known->isZero())
    return;
  BasicBlock *&raise = faultBlocks[{guard, fault.name, builder.getCurrentDebugLocation()}];
  if (!raise) {
    llvm::IRBuilderBase::InsertPointGuard restore(builder);
    Method *helper = module.provider.types.helper(fault);
    builder.SetInsertPoint(raise = newBlock(helper->name()));
    call(module.function(helper), {})->setDoesNotReturn();
    builder.CreateUnreachable();
  }
  BasicBlock *next = newBlock("checked");
  next->moveAfter(builder.GetInsertBlock());
  builder.CreateCondBr(condition, raise, next);
  builder.SetInsertPoint(next);
}

void FunctionContext::initializeClass(const ir::Symbol &state) {
  BasicBlock *run = newBlock("initialize"), *next = newBlock("initialized");
  next->moveAfter(builder.GetInsertBlock());
  Value *record = address(state);
  llvm::LoadInst *isInitialized = loadRuntime(builder.getInt32Ty(), record);
  // Optimised code gets the same from AtomicAccessPass.
  if (!module.options.isOptimized && isWeaklyOrdered(module.module))
    isInitialized->setAtomic(llvm::AtomicOrdering::Acquire);
  builder.CreateCondBr(builder.CreateIsNull(isInitialized), run, next, rarely(*this));
  builder.SetInsertPoint(run);
  call(module.function(module.provider.types.helper(managed::ClassInit::Run)), {record})
      ->addFnAttr(llvm::Attribute::Cold);
  builder.CreateBr(next);
  builder.SetInsertPoint(next);
}

void FunctionContext::lowerThrow(const ir::Instruction &op) {
  callRuntime(native::monocc_throw, {operand(op, 0), builder.getInt32(op.keepsTrace())});
  builder.CreateUnreachable();
}

Value *FunctionContext::exceptionSlot(ir::ClauseId clause) {
  Value *&slot = exceptionSlots[clause];
  return slot ? slot : slot = temporary(padType(builder), 8);
}

Value *FunctionContext::caughtException() {
  if (filter != ir::noClause)
    return function.getArg(1);
  Value *header = builder.CreateLoad(module.pointerType, exceptionSlot(ir::noClause));
  return builder.CreateLoad(module.pointerType, at(header, runtime::thrownObjectOffset));
}

void FunctionContext::resumeUnwind(ir::ClauseId clause) {
  builder.CreateStore(builder.CreateLoad(padType(builder), exceptionSlot(clause)), exceptionSlot(ir::noClause));
  builder.CreateBr(dispatchBlock(body.clauses[clause].next));
}

llvm::Constant *FunctionContext::clauseRecord(ir::ClauseId clause) {
  if (body.clauses[clause].kind == ir::Clause::Catch)
    return module.address(ir::Symbol::record(body.clauses[clause].catchType));
  llvm::Constant *&record = filterRecords[clause];
  if (record)
    return record;
  auto *type = llvm::FunctionType::get(builder.getInt32Ty(), {module.pointerType, module.pointerType}, false);
  auto *accepts = llvm::Function::Create(type, llvm::GlobalValue::InternalLinkage,
                                         function.getName() + " filter " + llvm::Twine(clause), module.module);
  FunctionContext outlined(module, body, *accepts, clause);
  outlined.allocateLocals(accepts->getArg(0));
  outlined.lowerBlocks();
  llvm::Constant *contents =
      llvm::ConstantStruct::getAnon({builder.getInt32(runtime::FilterRecord::filterMarker), accepts});
  return record = new llvm::GlobalVariable(module.module, contents->getType(), true, llvm::GlobalValue::InternalLinkage,
                                           contents, accepts->getName() + " record");
}

BasicBlock *FunctionContext::landingPad() {
  if (guard == ir::noClause && filter == ir::noClause)
    return nullptr;
  BasicBlock *&pad = landingPads[guard];
  if (pad)
    return pad;
  usePersonality(*this);
  llvm::IRBuilderBase::InsertPointGuard restore(builder);
  builder.SetInsertPoint(pad = newBlock("landing"));
  llvm::LandingPadInst *landing = builder.CreateLandingPad(padType(builder), 1);
  if (filter != ir::noClause) {
    // A filter that throws has said no.
    landing->addClause(module.address(ir::Symbol::record(module.provider.types.primitive(ElementType::Object))));
    builder.CreateRet(builder.getInt32(0));
    return pad;
  }
  for (ir::ClauseId clause = guard; clause != ir::noClause; clause = body.clauses[clause].next) {
    if (body.clauses[clause].kind == ir::Clause::Cleanup)
      landing->setCleanup(true);
    else
      landing->addClause(clauseRecord(clause));
  }
  builder.CreateStore(landing, exceptionSlot(ir::noClause));
  builder.CreateBr(dispatchBlock(guard));
  return pad;
}

BasicBlock *FunctionContext::dispatchBlock(ir::ClauseId id) {
  BasicBlock *&dispatch = dispatchBlocks[id];
  if (dispatch)
    return dispatch;
  usePersonality(*this);
  llvm::IRBuilderBase::InsertPointGuard restore(builder);
  builder.SetInsertPoint(dispatch = newBlock("dispatch"));
  Value *exception = builder.CreateLoad(padType(builder), exceptionSlot(ir::noClause));
  if (id == ir::noClause) {
    builder.CreateResume(exception);
    return dispatch;
  }
  const ir::Clause &clause = body.clauses[id];
  if (clause.kind == ir::Clause::Cleanup) {
    // The cleanup may catch exceptions of its own.
    builder.CreateStore(exception, exceptionSlot(id));
    builder.CreateBr(block(clause.handler));
    return dispatch;
  }
  Value *selector = builder.CreateIntrinsic(llvm::Intrinsic::eh_typeid_for, {module.pointerType}, {clauseRecord(id)});
  builder.CreateCondBr(builder.CreateICmpEQ(builder.CreateExtractValue(exception, 1), selector), block(clause.handler),
                       dispatchBlock(clause.next));
  return dispatch;
}

} // namespace monocc

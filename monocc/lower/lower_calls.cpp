#include "monocc/lower/function_context.h"

#include "contract/records.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"
#include "image/dispatch_tables.h"
#include "monocc/facts/indirect_calls.h"

namespace monocc {

using abi::Passing;
using llvm::Value;

namespace {

/// The address of the word that holds the code to call.
Value *dispatchSlot(FunctionContext &fn, Value *receiver, Method *declared) {
  Value *record = fn.loadRuntime(fn.module.pointerType, receiver);
  if (isDispatchedByKey(declared))
    return fn.builder.CreatePtrAdd(record, fn.builder.getInt64(interfaceSlotOffset(declared)));
  return fn.builder.CreatePtrAdd(
      record, fn.builder.getInt64(sizeof(runtime::TypeRecord) + size_t{pointerSize} * vtableSlot(declared)));
}

/// All generic virtual methods share one slot, so it mostly leads to `monocc_dispatch`. This makes that routine's first
/// probe.
Value *genericVirtualTarget(FunctionContext &fn, Value *receiver, Method *declared) {
  using runtime::DispatchEntry;
  auto &builder = fn.builder;
  llvm::Type *pointer = fn.module.pointerType;
  Value *table =
      fn.loadRuntime(pointer, fn.at(fn.loadRuntime(pointer, receiver), offsetof(runtime::TypeRecord, dispatch)));
  Value *offset = builder.CreateAnd(fn.loadRuntime(builder.getInt64Ty(), table),
                                    static_cast<uint32_t>(keyHash(declared) * sizeof(DispatchEntry)));
  Value *entry = builder.CreatePtrAdd(fn.at(table, sizeof(runtime::DispatchTable)), offset, "entry");
  Value *isFound = builder.CreateICmpEQ(fn.loadRuntime(pointer, fn.at(entry, offsetof(DispatchEntry, key))),
                                        fn.module.address({ir::Symbol::Kind::Key, declared}));
  return fn.loadRuntime(pointer, builder.CreateSelect(isFound, fn.at(entry, offsetof(DispatchEntry, code)),
                                                      dispatchSlot(fn, receiver, declared)));
}

/// For a guard that so many calls come to. Left to itself, LLVM takes two pointers to be unequal.
llvm::MDNode *oddsOfGuard(llvm::LLVMContext &context, const CallTargets::Candidate &candidate, uint64_t calls) {
  constexpr uint64_t scale = 200;
  if (candidate.timesReached == 0)
    return llvm::MDBuilder(context).createBranchWeights(2, 1);
  uint32_t share = scale * candidate.timesReached / std::max(calls, candidate.timesReached);
  return llvm::MDBuilder(context).createBranchWeights(share + 1, scale - share + 1);
}

/// C may change a struct that it is given by address, and the value may have other uses.
void copyArgumentsForC(FunctionContext &fn, const Signature &signature, const abi::FunctionAbi &abi,
                       llvm::MutableArrayRef<Value *> arguments) {
  unsigned resultParameters = abi.result.kind == Passing::Address; // That comes first, and is not there yet.
  for (auto [type, passing] : llvm::zip_equal(signature.parameters, abi.parameters)) {
    if (passing.kind != Passing::Address || abi.attributes.hasParamAttr(passing.firstParameter, llvm::Attribute::ByVal))
      continue;
    Value *&argument = arguments[passing.firstParameter - resultParameters], *copy = fn.temporary(type);
    fn.builder.CreateMemCpy(copy, llvm::Align(1), std::exchange(argument, copy), llvm::Align(1), type->layout().size);
  }
}

} // namespace

llvm::CallBase *FunctionContext::call(llvm::FunctionCallee callee, llvm::ArrayRef<Value *> arguments) {
  auto *known = llvm::dyn_cast<llvm::Function>(callee.getCallee());
  llvm::BasicBlock *pad = known && known->doesNotThrow() ? nullptr : landingPad();
  llvm::CallBase *result = nullptr;
  if (pad) {
    llvm::BasicBlock *next = newBlock("returned");
    next->moveAfter(builder.GetInsertBlock());
    result = builder.CreateInvoke(callee, next, pad, arguments);
    builder.SetInsertPoint(next);
  } else {
    llvm::CallInst *plain = builder.CreateCall(callee, arguments);
    // A caller stays on the stack, where traces and filters expect it.
    plain->setTailCallKind(llvm::CallInst::TCK_NoTail);
    result = plain;
  }
  if (known)
    result->setCallingConv(known->getCallingConv());
  // Two throws that became one would have only their common callers in the trace, and no line.
  if (known && known->doesNotReturn() && body.method->isUserCode())
    result->setCannotMerge();
  return result;
}

llvm::CallBase *FunctionContext::callRuntime(const NativeHelper &helper, llvm::ArrayRef<Value *> arguments) {
  return call(module.function(helper), arguments);
}

void FunctionContext::appendArgument(llvm::SmallVectorImpl<Value *> &arguments, const Passing &passing, Type *type,
                                     const Parts &value) {
  if (passing.kind == Passing::Pieces) {
    for (Value *part : value)
      arguments.push_back(narrow(part, type));
    return;
  }
  // A temporary is a whole number of eightbytes.
  Value *address = inMemory(type, value);
  if (passing.kind == Passing::Address)
    arguments.push_back(address);
  for (const abi::Piece &piece : passing.pieces)
    arguments.push_back(builder.CreateLoad(piece.type, at(address, piece.offset)));
}

Parts FunctionContext::receive(const Passing &passing, Type *type, llvm::ArrayRef<Value *> registers) {
  if (passing.kind == Passing::Address)
    return module.shapeOf(type).isInMemory ? Parts{registers[0]} : load(type, registers[0]);
  if (passing.kind == Passing::Pieces)
    return ir::kindOf(type) == ir::Kind::I32 ? Parts{widen(registers[0], type)} : Parts(registers);
  Value *copy = temporary(type);
  for (auto [piece, value] : llvm::zip_equal(passing.pieces, registers))
    builder.CreateStore(value, at(copy, piece.offset));
  return load(type, copy);
}

bool FunctionContext::canTailCall(const ir::Instruction &call, const abi::FunctionAbi &abi) const {
  // An argument that is passed by address lives in this frame. A thunk that is being inlined has no frame to give up.
  return call.has(ir::Tail) && !filterFrame && !function.hasAvailableExternallyLinkage() &&
         abi.convention == ownAbi.convention && abi.type->getReturnType() == ownAbi.type->getReturnType() &&
         abi.result.kind == ownAbi.result.kind &&
         std::ranges::none_of(abi.parameters, [](const Passing &passing) { return passing.kind == Passing::Address; });
}

llvm::CallBase *FunctionContext::callAs(const abi::FunctionAbi &abi, Value *target, llvm::ArrayRef<Value *> arguments) {
  llvm::CallBase *result = call({abi.type, target}, arguments);
  result->setCallingConv(abi.convention);
  result->setAttributes(abi.attributes.addFnAttributes(
      module.context, llvm::AttrBuilder(module.context, result->getAttributes().getFnAttrs())));
  return result;
}

/// The runtime makes the call, from a frame in which it has saved every register that may hold a reference.
llvm::CallBase *FunctionContext::callLeavingManagedCode(abi::FunctionAbi abi, Value *target,
                                                        llvm::SmallVector<Value *, 8> arguments) {
  using runtime::NativeCallRecord;
  Value *record = temporary(llvm::ArrayType::get(builder.getInt8Ty(), sizeof(NativeCallRecord)), pointerSize);
  builder.CreateStore(target, at(record, offsetof(NativeCallRecord, function)));
  builder.CreateStore(builder.getInt64(abi.stackBytes), at(record, offsetof(NativeCallRecord, stackBytes)));

  llvm::SmallVector<llvm::Type *, 8> parameters(abi.type->params());
  abi.attributes = abi.attributes.addParamAttribute(module.context, parameters.size(), llvm::Attribute::Nest);
  parameters.push_back(module.pointerType);
  arguments.push_back(record);
  abi.type = llvm::FunctionType::get(abi.type->getReturnType(), parameters, false);
  return callAs(abi,
                module.module.getOrInsertFunction(native::monocc_call_native.name, builder.getVoidTy()).getCallee(),
                arguments);
}

Value *FunctionContext::targetOf(const ir::Instruction &op, llvm::ArrayRef<Value *> arguments) {
  if (op.op == ir::Op::CallVirtual && op.symbol.method()->isGeneric() && module.options.isOptimized)
    return genericVirtualTarget(*this, arguments[0], op.symbol.method());
  if (op.op == ir::Op::CallVirtual)
    return loadRuntime(module.pointerType, dispatchSlot(*this, arguments[0], op.symbol.method()));
  return op.op == ir::Op::Call ? address(op.symbol) : operand(op, 0);
}

Value *FunctionContext::callWithGuards(const ir::Instruction &op, const abi::FunctionAbi &abi,
                                       llvm::ArrayRef<Value *> arguments, const CallTargets &targets) {
  const abi::FunctionAbi direct = abi::functionAbi(*op.signature, module.module);
  llvm::BasicBlock *join = newBlock("called");
  llvm::PHINode *result =
      abi.type->getReturnType()->isVoidTy() ? nullptr : llvm::PHINode::Create(abi.type->getReturnType(), 2, "", join);
  auto finishWith = [&](Value *returned) {
    if (result)
      result->addIncoming(returned, builder.GetInsertBlock());
    builder.CreateBr(join);
  };

  bool isSettled = false;
  uint64_t callsLeft = targets.timesCalled;
  for (const CallTargets::Candidate &candidate : targets.candidates) {
    llvm::Function *callee = module.function(candidate.target);
    isSettled = targets.isComplete && &candidate == &targets.candidates.back();
    llvm::BasicBlock *otherwise = nullptr;
    if (!isSettled) {
      Value *matches = candidate.receiver ? builder.CreateICmpEQ(loadRuntime(module.pointerType, arguments[0]),
                                                                 module.address(ir::Symbol::record(candidate.receiver)))
                                          : builder.CreateICmpEQ(targetOf(op, arguments), callee);
      llvm::BasicBlock *matched = newBlock("matched");
      builder.CreateCondBr(matches, matched, otherwise = newBlock("otherwise"),
                           oddsOfGuard(module.context, candidate, callsLeft));
      callsLeft -= std::min(callsLeft, candidate.timesReached);
      builder.SetInsertPoint(matched);
    }
    // A direct call has no use for the key, which comes last.
    finishWith(callAs(direct, callee, arguments.take_front(direct.type->getNumParams())));
    if (otherwise)
      builder.SetInsertPoint(otherwise);
  }
  if (!isSettled)
    finishWith(callAs(abi, targetOf(op, arguments), arguments));
  builder.SetInsertPoint(join);
  return result;
}

Value *FunctionContext::castWithGuards(const ir::Instruction &op, const abi::FunctionAbi &abi,
                                       llvm::ArrayRef<Value *> arguments, const CallTargets &targets) {
  Value *object = arguments[0], *null = llvm::ConstantPointerNull::get(module.pointerType);
  llvm::BasicBlock *join = newBlock("cast");
  llvm::PHINode *result = llvm::PHINode::Create(module.pointerType, 3, "", join);
  auto finishIf = [&](Value *condition, Value *answer, llvm::MDNode *odds) {
    llvm::BasicBlock *otherwise = newBlock("otherwise");
    result->addIncoming(answer, builder.GetInsertBlock());
    builder.CreateCondBr(condition, join, otherwise, odds);
    builder.SetInsertPoint(otherwise);
  };

  finishIf(builder.CreateIsNull(object), null, nullptr);
  Value *record = loadRuntime(module.pointerType, object);
  uint64_t castsLeft = targets.timesCalled;
  for (const CallTargets::Candidate &candidate : targets.candidates) {
    bool fits = isAssignable(candidate.receiver, typeTestedBy(body, op));
    if (fits || !castsDynamically(candidate.receiver))
      finishIf(builder.CreateICmpEQ(record, module.address(ir::Symbol::record(candidate.receiver))),
               fits ? object : null, oddsOfGuard(module.context, candidate, castsLeft));
    castsLeft -= std::min(castsLeft, candidate.timesReached);
  }
  Value *answer = callAs(abi, targetOf(op, arguments), arguments);
  result->addIncoming(answer, builder.GetInsertBlock());
  builder.CreateBr(join);
  builder.SetInsertPoint(join);
  return result;
}

Parts FunctionContext::lowerCall(const ir::Instruction &op) {
  const Signature &signature = *op.signature;
  bool hasKey = op.op == ir::Op::CallVirtual && isDispatchedByKey(op.symbol.method());
  abi::FunctionAbi abi = abi::functionAbi(signature, module.module, hasKey);
  bool isTail = canTailCall(op, abi);

  llvm::SmallVector<Value *, 8> arguments;
  size_t first = op.op == ir::Op::CallIndirect ? 1 : 0;
  for (size_t i = 0; i < signature.parameters.size(); ++i)
    appendArgument(arguments, abi.parameters[i], signature.parameters[i], parts(op, first + i));
  if (signature.kind == CallKind::Unmanaged)
    copyArgumentsForC(*this, signature, abi, arguments);
  Value *buffer = nullptr;
  if (abi.result.kind == Passing::Address) {
    buffer = isTail ? static_cast<Value *>(function.getArg(ownAbi.result.firstParameter)) : temporary(signature.result);
    arguments.insert(arguments.begin() + abi.result.firstParameter, buffer);
  }
  if (hasKey)
    arguments.push_back(address(op.symbol));

  sampleCall(op, arguments);
  ProgramFacts *facts = module.options.unit.facts;
  bool isNative = op.has(ir::LeavesManagedCode);
  const CallTargets *targets = facts && !isTail && canBeGuarded(body, op) ? &facts->targetsOf(body, op) : nullptr;
  Value *result = nullptr;
  if (isNative)
    result = callLeavingManagedCode(abi, targetOf(op, arguments), arguments);
  else if (!targets || targets->candidates.empty())
    result = callAs(abi, targetOf(op, arguments), arguments);
  else if (op.op == ir::Op::Call)
    result = castWithGuards(op, abi, arguments, *targets);
  else
    result = callWithGuards(op, abi, arguments, *targets);
  if (isTail) {
    // LLVM promises a jump for a prototype like the caller's, and makes one for any other that needs no stack.
    bool isAlike = abi.type == ownAbi.type && abi.attributes == ownAbi.attributes;
    llvm::cast<llvm::CallInst>(result)->setTailCallKind(isAlike ? llvm::CallInst::TCK_MustTail
                                                                : llvm::CallInst::TCK_Tail);
    builder.CreateRet(result->getType()->isVoidTy() ? nullptr : result);
    return {};
  }
  if (signature.result->isVoid())
    return {};
  return receiveResult(abi.result, signature.result, buffer ? buffer : result);
}

Parts FunctionContext::receiveResult(const Passing &passing, Type *type, Value *resultOrBuffer) {
  if (passing.kind == Passing::Address || passing.pieces.size() == 1)
    return receive(passing, type, resultOrBuffer);
  Parts registers;
  for (unsigned i = 0; i < passing.pieces.size(); ++i)
    registers.push_back(builder.CreateExtractValue(resultOrBuffer, i));
  return receive(passing, type, registers);
}

void FunctionContext::lowerReturn(const ir::Instruction &op) {
  returnValue(op.operands.empty() ? Parts() : parts(op, 0));
}

void FunctionContext::returnValue(const Parts &value) {
  Type *type = body.method->signature().result;
  Parts registers;
  if (ownAbi.result.kind == Passing::Address)
    store(type, function.getArg(ownAbi.result.firstParameter), value);
  else if (!type->isVoid())
    appendArgument(registers, ownAbi.result, type, value);
  if (filterFrame)
    builder.CreateCall(module.function(native::monocc_filter_frame_pop), filterFrame);
  if (registers.size() > 1)
    builder.CreateAggregateRet(registers.data(), registers.size());
  else
    builder.CreateRet(registers.empty() ? nullptr : registers[0]);
}

Value *FunctionContext::virtualTarget(Value *receiver, Method *declared) {
  if (isDispatchedByKey(declared))
    return callRuntime(native::monocc_dispatch_lookup, {receiver, address({ir::Symbol::Kind::Key, declared})});
  return loadRuntime(module.pointerType, dispatchSlot(*this, receiver, declared));
}

} // namespace monocc

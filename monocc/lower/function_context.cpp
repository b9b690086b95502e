#include "monocc/lower/function_context.h"

#include "contract/records.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"

namespace monocc {

using ir::Op;

namespace {

constexpr int64_t typeObjectOffset = offsetof(runtime::TypeRecord, typeObject);

bool namesLocal(const ir::Instruction &instruction) {
  return instruction.op == Op::LocalAddress || instruction.op == Op::LoadLocal || instruction.op == Op::StoreLocal;
}

/// Everything but "no NaNs" and "no infinities", which would make a test for either undefined.
llvm::FastMathFlags relaxedArithmetic() {
  llvm::FastMathFlags flags = llvm::FastMathFlags::getFast();
  flags.setNoNaNs(false);
  flags.setNoInfs(false);
  return flags;
}

} // namespace

void markAsManagedCode(llvm::Function &function) {
  function.setSection(runtime::codeSection);
  function.setUWTableKind(llvm::UWTableKind::Async);
  // A large frame must not step over the guard page.
  function.addFnAttr("probe-stack", "inline-asm");
}

FunctionContext::FunctionContext(ModuleContext &module, const ir::Function &body, llvm::Function &function,
                                 ir::ClauseId filter)
    : module(module), body(body), function(function), builder(module.context), filter(filter),
      positions(module, function, body), frameLayout(layOutFilterFrame(body)),
      ownAbi(abi::functionAbi(body.method->flatSignature(), module.module)), locals(body.locals.size()),
      blocks(body.blocks.size()), values(body.instructions.size()) {
  markAsManagedCode(function);
  builder.SetInsertPoint(newBlock("entry"));
  builder.SetCurrentDebugLocation(positions.prologue());
  if (body.method->isUserCode() &&
      (module.options.fastMath || body.method->definition->hasAttribute({"Monocc", "FastMathAttribute"})))
    builder.setFastMathFlags(relaxedArithmetic());
}

FunctionContext::FilterFrame FunctionContext::layOutFilterFrame(const ir::Function &body) {
  FilterFrame frame;
  for (const ir::Block &block : body.blocks) {
    if (block.filter == ir::noClause)
      continue;
    frame.size = std::max(frame.size, pointerSize);
    for (ir::ValueId id : block.instructions)
      if (namesLocal(body[id]) && frame.offsets.try_emplace(body[id].local(), frame.size).second)
        frame.size += alignUp(body.locals[body[id].local()].type->storage().size, pointerSize);
  }
  return frame;
}

void FunctionContext::lowerMethod(ModuleContext &module, const ir::Function &body, llvm::Function &function) {
  FunctionContext fn(module, body, function, ir::noClause);
  if (fn.frameLayout.size) {
    // The runtime finds a filter's locals by the position of this function's own stack frame.
    function.addFnAttr(llvm::Attribute::NoInline);
    fn.filterFrame = fn.temporary(llvm::ArrayType::get(fn.builder.getInt8Ty(), fn.frameLayout.size), pointerSize);
    fn.callRuntime(native::monocc_filter_frame_push, {fn.filterFrame});
  }
  fn.allocateLocals(fn.filterFrame);
  fn.receiveParameters();
  if (module.options.unit.emitsDwarf)
    fn.positions.describeVariables(fn.locals, fn.builder.GetInsertBlock());
  fn.prepareProfile();
  fn.prepareExits();
  fn.lowerBlocks();
}

void FunctionContext::allocateLocals(llvm::Value *frame) {
  for (auto [index, offset] : frameLayout.offsets)
    locals[index] = at(frame, offset);
  if (filter != ir::noClause)
    return;
  std::vector<bool> isUsed(locals.size(), module.options.unit.emitsDwarf);
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    if (namesLocal(instruction))
      isUsed[instruction.local()] = true;
  });
  for (size_t index = 0; index < locals.size(); ++index) {
    Type *type = body.locals[index].type;
    if (!isUsed[index])
      continue;
    if (!locals[index])
      locals[index] = temporary(type);
    if (body.locals[index].zeroed && ir::kindOf(type) == ir::Kind::Struct)
      builder.CreateMemSet(locals[index], builder.getInt8(0), type->layout().size, llvm::Align(1));
    else if (body.locals[index].zeroed)
      builder.CreateStore(llvm::Constant::getNullValue(abi::scalarType(type, module.context)), locals[index]);
  }
}

void FunctionContext::receiveParameters() {
  for (size_t index = 0; index < ownAbi.parameters.size(); ++index) {
    const abi::Passing &passing = ownAbi.parameters[index];
    const ir::Local &parameter = body.locals[index];
    Parts registers;
    for (unsigned i = 0; i < (passing.kind == abi::Passing::Address ? 1 : passing.pieces.size()); ++i) {
      registers.push_back(function.getArg(passing.firstParameter + i));
      registers.back()->setName(parameter.name.empty() ? "arg_" + llvm::Twine(index)
                                                       : "arg_" + llvm::Twine(parameter.name));
    }
    if (locals[index])
      store(parameter.type, locals[index], receive(passing, parameter.type, registers));
  }
}

void FunctionContext::lowerBlocks() {
  for (ir::BlockId id = 0; id < blocks.size(); ++id)
    if (body.blocks[id].filter == filter)
      blocks[id] = newBlock("BB" + llvm::Twine(id));
  builder.CreateBr(blocks[filter == ir::noClause ? 0 : body.clauses[filter].filter]);
  for (ir::BlockId id = 0; id < blocks.size(); ++id) {
    if (!blocks[id])
      continue;
    builder.SetInsertPoint(blocks[id]);
    if (!sideExits.keeps(id)) {
      lowerOmittedBlock(id);
      continue;
    }
    leaveIfLoopIsLong(id);
    currentBlock = id;
    guard = body.blocks[id].guard;
    // A tail call ends its block early.
    for (ir::ValueId value : body.blocks[id].instructions) {
      builder.SetCurrentDebugLocation(positions.at(body[value].ilOffset));
      if (!builder.GetInsertBlock()->getTerminator())
        values[value] = lower(body[value]);
    }
  }
}

llvm::Type *FunctionContext::typeOf(ir::Kind kind) {
  switch (kind) {
  case ir::Kind::I32: return builder.getInt32Ty();
  case ir::Kind::I64: return builder.getInt64Ty();
  case ir::Kind::F32: return builder.getFloatTy();
  case ir::Kind::F64: return builder.getDoubleTy();
  default: return module.pointerType;
  }
}

llvm::AllocaInst *FunctionContext::temporary(llvm::Type *type, uint32_t alignment) {
  return new llvm::AllocaInst(type, 0, nullptr, llvm::Align(alignment), "", function.getEntryBlock().begin());
}

llvm::AllocaInst *FunctionContext::temporary(Type *type) {
  Layout layout = type->storage();
  if (ir::kindOf(type) != ir::Kind::Struct)
    return temporary(abi::scalarType(type, module.context), layout.alignment);
  return temporary(llvm::ArrayType::get(builder.getInt8Ty(), alignUp(layout.size, pointerSize)), pointerSize);
}

llvm::Value *FunctionContext::at(llvm::Value *address, int64_t offset) {
  return offset ? builder.CreateInBoundsPtrAdd(address, builder.getInt64(offset)) : address;
}

llvm::Value *FunctionContext::address(const ir::Symbol &symbol) {
  std::optional<uint32_t> place = module.placeInTable(symbol);
  if (!place)
    return module.address(symbol);
  return builder.CreateIntrinsic(llvm::Intrinsic::load_relative, {builder.getInt32Ty()},
                                 {function.getArg(function.arg_size() - 1), builder.getInt32(*place)});
}

StaticValues::Value FunctionContext::staticValue(const ir::Instruction &load) const {
  return module.options.isOptimized ? module.staticValues.resultOf(body, load) : StaticValues::Value{};
}

Parts FunctionContext::lower(const ir::Instruction &op) {
  switch (op.op) {
  case Op::Constant:
    if (ir::isAddress(op.kind))
      return {builder.CreateIntToPtr(builder.getInt64(op.integer()), module.pointerType)};
    return {lowerNumber(builder, op)};
  case Op::Zero: return lowerZero(*this, op.type);
  case Op::Address: return {at(address(op.symbol), op.offset())};
  case Op::ThreadStaticAddress: return {callRuntime(native::monocc_thread_static, {address(op.symbol)})};
  case Op::TypeObject: return {at(address(op.symbol), typeObjectOffset)};

  case Op::LocalAddress: return {local(op.local())};
  case Op::LoadLocal: return load(body.locals[op.local()].type, local(op.local()));
  case Op::StoreLocal:
    if (body.locals[op.local()].isPinned && ir::isAddress(source(op, 0).kind))
      pin(op.local(), operand(op, 0));
    lowerStore(*this, op, body.locals[op.local()].type, local(op.local()));
    return {};
  case Op::Load: return lowerLoad(*this, op);
  case Op::Store: lowerStore(*this, op, op.type, operand(op, 0)); return {};
  case Op::FieldAddress:
  case Op::ElementAddress:
  case Op::Offset: return {lowerAddressArithmetic(*this, op)};
  case Op::Length: return {lowerLength(*this, op)};
  case Op::TypeOf: return {loadRuntime(module.pointerType, operand(op, 0))};
  case Op::TypeObjectOf: return {at(loadRuntime(module.pointerType, operand(op, 0)), typeObjectOffset)};
  case Op::Extract: return lowerExtract(*this, op);
  case Op::Reinterpret: return lowerReinterpret(*this, op);
  case Op::CopyBlock:
  case Op::FillBlock: lowerBlockOperation(*this, op); return {};
  case Op::StackAlloc: return {lowerStackAlloc(*this, operand(op, 0))};

  case Op::Add:
  case Op::Subtract:
  case Op::Multiply:
  case Op::Divide:
  case Op::Remainder:
  case Op::And:
  case Op::Or:
  case Op::Xor:
  case Op::ShiftLeft:
  case Op::ShiftRight: return {lowerBinary(*this, op)};
  case Op::Negate: return {builder.CreateFNeg(operand(op, 0))};
  case Op::Compare: return {lowerCompare(*this, op)};
  case Op::Convert: return {lowerConvert(*this, op)};
  case Op::CheckNull:
  case Op::CheckBounds:
  case Op::CheckFinite: lowerCheck(*this, op); return {};
  case Op::InitializeClass:
    if (!module.options.isOptimized || !module.staticValues.isNeedless(body, op))
      initializeClass(op.symbol);
    return {};

  case Op::NewObject:
  case Op::NewArray:
  case Op::Box: return {lowerAllocation(*this, op)};
  case Op::Call:
  case Op::CallVirtual:
  case Op::CallIndirect: return lowerCall(op);
  case Op::Intrinsic: return module.options.lowerIntrinsic(*this, op);
  case Op::VirtualAddress: return {virtualTarget(operand(op, 0), op.symbol.method())};
  case Op::Caught: return {caughtException()};
  default: lowerTerminator(op); return {};
  }
}

void FunctionContext::lowerTerminator(const ir::Instruction &op) {
  switch (op.op) {
  case Op::Jump: builder.CreateBr(block(op.targets[0])); break;
  case Op::Branch: {
    auto *widened = llvm::dyn_cast<llvm::ZExtInst>(operand(op, 0));
    bool isFlag = widened && widened->getSrcTy()->isIntegerTy(1);
    profileChoice(op, builder.CreateCondBr(isFlag ? widened->getOperand(0) : builder.CreateIsNotNull(operand(op, 0)),
                                           block(op.targets[0]), block(op.targets[1])));
    break;
  }
  case Op::Switch: {
    auto *indexType = llvm::cast<llvm::IntegerType>(operand(op, 0)->getType());
    llvm::SwitchInst *table = builder.CreateSwitch(operand(op, 0), block(op.targets.back()), op.targets.size() - 1);
    for (size_t index = 0; index + 1 < op.targets.size(); ++index)
      table->addCase(llvm::ConstantInt::get(indexType, index), block(op.targets[index]));
    profileChoice(op, table);
    break;
  }
  case Op::Return: lowerReturn(op); break;
  case Op::Throw: lowerThrow(op); break;
  case Op::ResumeUnwind: resumeUnwind(op.resumedClause()); break;
  case Op::EndFilter: builder.CreateRet(operand(op, 0)); break;
  default: builder.CreateUnreachable(); break;
  }
}

} // namespace monocc

// Leaving a method for one of its continuations. frontend/ir/continuations.h has the other half.
#include "monocc/lower/function_context.h"

#include "contract/object_layout.h"

namespace monocc {
namespace {

/// In one call. So many turns of quick code take about as long as optimising a small method does.
constexpr uint32_t turnsUntilLong = 100'000;

} // namespace

void FunctionContext::prepareExits() {
  const UnitOptions &unit = module.options.unit;
  if (function.hasAvailableExternallyLinkage())
    return;
  sideExits = unit.sideExits;
  if (unit.leavesLongLoops) {
    loopHeads = ir::enterableLoops(body);
    turnsLeft = temporary(builder.getInt32Ty(), alignof(uint32_t));
    builder.CreateStore(builder.getInt32(turnsUntilLong), turnsLeft);
  }
  if (loopHeads.empty() && sideExits.blocks().empty())
    return;

  handovers.emplace(body);
  uint32_t size = 0;
  for (ir::BlockId block : llvm::concat<const ir::BlockId>(loopHeads, sideExits.blocks()))
    size = std::max(size, handovers->at(block).size);
  handoverRecord = temporary(llvm::ArrayType::get(builder.getInt8Ty(), size), pointerSize);
}

void FunctionContext::continueIn(Method *continuation, ir::BlockId block) {
  // It has the method's handlers, and takes its place in stack traces.
  guard = ir::noClause;
  builder.SetCurrentDebugLocation(positions.unseen());
  for (auto [index, offset] : handovers->at(block).items) {
    Type *type = body.locals[index].type;
    if (handovers->isExposed(index))
      builder.CreateStore(locals[index], at(handoverRecord, offset));
    else
      store(type, at(handoverRecord, offset), load(type, locals[index]));
  }

  Type *type = continuation->signature().result;
  abi::FunctionAbi abi = abi::functionAbi(continuation->flatSignature(), module.module);
  llvm::SmallVector<llvm::Value *, 2> arguments{handoverRecord};
  llvm::Value *buffer = abi.result.kind == abi::Passing::Address ? temporary(type) : nullptr;
  if (buffer)
    arguments.insert(arguments.begin() + abi.result.firstParameter, buffer);
  llvm::Value *result = callAs(abi, address(ir::Symbol::code(continuation)), arguments);
  returnValue(type->isVoid() ? Parts() : receiveResult(abi.result, type, buffer ? buffer : result));
}

void FunctionContext::leaveIfLoopIsLong(ir::BlockId block) {
  auto head = std::ranges::find(loopHeads, block);
  if (head == loopHeads.end())
    return;
  builder.SetCurrentDebugLocation(positions.unseen());
  llvm::BasicBlock *leave = newBlock("long"), *stay = newBlock("turn");
  stay->moveAfter(builder.GetInsertBlock());
  llvm::Value *left = builder.CreateSub(builder.CreateLoad(builder.getInt32Ty(), turnsLeft), builder.getInt32(1));
  builder.CreateStore(left, turnsLeft);
  builder.CreateCondBr(builder.CreateIsNull(left), leave, stay);

  builder.SetInsertPoint(leave);
  continueIn(body.method->loopEntry(head - loopHeads.begin()), block);
  builder.SetInsertPoint(stay);
}

void FunctionContext::lowerOmittedBlock(ir::BlockId block) {
  if (llvm::is_contained(sideExits.blocks(), block))
    continueIn(body.method->sideEntry(block), block);
  else
    builder.CreateUnreachable();
}

} // namespace monocc

// Quick code's half of on-stack replacement. frontend/ir/loop_entries.h has the other.
#include "monocc/lower/function_context.h"

#include "contract/object_layout.h"
#include "frontend/ir/loop_entries.h"

namespace monocc {
namespace {

/// In one call. So many turns of quick code take about as long as optimising a small method does.
constexpr uint32_t turnsUntilLong = 100'000;

} // namespace

void FunctionContext::prepareLoopExits() {
  loopHeads = ir::enterableLoops(body);
  turnsLeft = temporary(builder.getInt32Ty(), alignof(uint32_t));
  builder.CreateStore(builder.getInt32(turnsUntilLong), turnsLeft);
  localAddresses = temporary(llvm::ArrayType::get(module.pointerType, locals.size()), pointerSize);
}

void FunctionContext::leaveIfLoopIsLong(ir::BlockId block) {
  auto head = std::ranges::find(loopHeads, block);
  if (head == loopHeads.end())
    return;
  // The entry has the method's handlers, and takes its place in stack traces.
  guard = ir::noClause;
  builder.SetCurrentDebugLocation(positions.unseen());
  llvm::BasicBlock *leave = newBlock("long"), *stay = newBlock("turn");
  stay->moveAfter(builder.GetInsertBlock());
  llvm::Value *left = builder.CreateSub(builder.CreateLoad(builder.getInt32Ty(), turnsLeft), builder.getInt32(1));
  builder.CreateStore(left, turnsLeft);
  builder.CreateCondBr(builder.CreateIsNull(left), leave, stay);

  builder.SetInsertPoint(leave);
  for (auto [index, address] : llvm::enumerate(locals))
    if (address)
      builder.CreateStore(address, at(localAddresses, static_cast<int64_t>(index * pointerSize)));
  Method *entry = body.method->loopEntry(head - loopHeads.begin());
  Type *type = entry->signature().result;
  abi::FunctionAbi abi = abi::functionAbi(entry->flatSignature(), module.module);
  llvm::SmallVector<llvm::Value *, 2> arguments{localAddresses};
  llvm::Value *buffer = abi.result.kind == abi::Passing::Address ? temporary(type) : nullptr;
  if (buffer)
    arguments.insert(arguments.begin() + abi.result.firstParameter, buffer);
  llvm::Value *result = callAs(abi, module.function(entry), arguments);
  returnValue(type->isVoid() ? Parts() : receiveResult(abi.result, type, buffer ? buffer : result));

  builder.SetInsertPoint(stay);
}

} // namespace monocc

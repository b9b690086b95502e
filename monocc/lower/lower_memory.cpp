#include "monocc/lower/function_context.h"

#include "contract/records.h"
#include "frontend/types/layout.h"
#include "frontend/types/reference_map.h"
#include "monocc/markers/markers.h"
#include "monocc/markers/memory_order.h"

namespace monocc {

using ir::Op;
using llvm::Value;

namespace {

/// Nothing if the address is that of a local, whose accesses need no tags.
std::optional<Place> placeOf(const ir::Function &body, const ir::Instruction &address) {
  switch (address.op) {
  case Op::LocalAddress: return std::nullopt;
  case Op::ElementAddress: return Place{Place::Element};
  case Op::Address: return Place{address.symbol.kind() == ir::Symbol::Kind::Static ? Place::Static : Place::Anywhere};
  case Op::FieldAddress: {
    const ir::Instruction &owner = body[address.operands[0]];
    std::optional<Place> place = owner.kind == ir::Kind::Object ? Place{Place::Field} : placeOf(body, owner);
    if (place)
      place->offset += address.offset();
    return place;
  }
  default: return Place{};
  }
}

llvm::Align alignmentOf(FunctionContext &fn, Type *type, const abi::Piece &piece, uint16_t flags) {
  if (flags & ir::Unaligned)
    return llvm::Align(1);
  llvm::Align natural = fn.module.module.getDataLayout().getABITypeAlign(piece.type);
  return std::min(natural,
                  llvm::commonAlignment(llvm::Align(std::min(type->storage().alignment, pointerSize)), piece.offset));
}

/// Orders a volatile access that cannot be atomic, which has just been emitted.
void fenceVolatile(FunctionContext &fn, llvm::Instruction &access, llvm::AtomicOrdering order) {
  if (!isWeaklyOrdered(fn.module.module))
    return;
  llvm::FenceInst *fence = fn.builder.CreateFence(order);
  if (order == llvm::AtomicOrdering::Release)
    fence->moveBefore(access.getIterator());
}

template <class Access>
void describe(FunctionContext &fn, Access *access, Type *type, abi::Piece piece, std::optional<Place> place,
              uint16_t flags, llvm::AtomicOrdering volatileOrder) {
  if (flags & ir::Volatile) {
    bool fitsWord = access->getAlign() == fn.module.module.getDataLayout().getTypeStoreSize(piece.type);
    if (fitsWord && !piece.type->isVectorTy())
      access->setAtomic(volatileOrder);
    else
      fenceVolatile(fn, *access, volatileOrder);
    access->setVolatile(true);
  } else if (place && fn.module.options.isOptimized) {
    // An unmanaged pointer is just a number, unlike the pointer-typed words in which some structs are copied.
    if (type->isPointer())
      piece.type = fn.builder.getInt64Ty();
    access->setMetadata(llvm::LLVMContext::MD_tbaa, fn.module.aliasing.tagFor(*place, piece));
  }
}

/// Whether storing the value may let other threads see an object. They must then see all that was written to it.
bool mayPublish(Type *type, std::optional<Place> place) {
  return type->storage().hasReferences && !type->isByRef() && !type->isByRefLike() && place;
}

/// Whether the value has references that the collector may read in the heap, at any moment. Each must then be written
/// whole, and where WriteBarrierPass sees it.
bool mayBeTraced(FunctionContext &fn, Type *type, std::optional<Place> place) {
  return fn.module.options.hasCollector && mayPublish(type, place) && place->kind != Place::Static;
}

/// An atomic store is never merged with its neighbours into a memset, which might write a word in two parts.
void makeReferenceStore(FunctionContext &fn, llvm::StoreInst &store) {
  if (!llvm::isa<llvm::Constant>(store.getValueOperand()))
    store.setAtomic(llvm::AtomicOrdering::Release);
  else if (fn.module.options.hasCollector && fn.module.options.isOptimized && !store.isAtomic())
    store.setAtomic(llvm::AtomicOrdering::Unordered);
}

/// Copies a value that has references from `source`, or clears it if that is null.
void storeTraced(FunctionContext &fn, Type *type, Value *address, Value *source, uint16_t flags) {
  constexpr size_t mostReferencesInLine = 8;
  auto &builder = fn.builder;
  uint32_t size = type->storage().size;
  llvm::SmallVector<uint32_t> offsets;
  for (auto [firstWord, count] : referencesInValue(type))
    for (uint32_t index = 0; index < count && offsets.size() <= mostReferencesInLine; ++index)
      offsets.push_back((firstWord + index) * pointerSize);
  if (offsets.size() > mostReferencesInLine || (flags & ir::Unaligned)) {
    if (source)
      fn.callRuntime(native::monocc_move_references, {address, source, builder.getInt64(size)});
    else
      fn.callRuntime(native::monocc_clear_references, {address, builder.getInt64(size)});
    return;
  }

  llvm::Align word(pointerSize);
  auto storeBytes = [&](uint32_t begin, uint32_t end) {
    if (begin != end && source)
      builder.CreateMemCpy(fn.at(address, begin), word, fn.at(source, begin), word, end - begin, flags & ir::Volatile);
    else if (begin != end)
      builder.CreateMemSet(fn.at(address, begin), builder.getInt8(0), end - begin, word, flags & ir::Volatile);
  };
  uint32_t done = 0;
  for (uint32_t offset : offsets) {
    storeBytes(std::exchange(done, offset + pointerSize), offset);
    Value *reference = llvm::Constant::getNullValue(builder.getPtrTy());
    if (source)
      reference = builder.CreateLoad(builder.getPtrTy(), fn.at(source, offset));
    makeReferenceStore(fn, *builder.CreateStore(reference, fn.at(address, offset), flags & ir::Volatile));
  }
  storeBytes(done, size);
}

/// The class library stays inside the object that it starts from. So does a kernel, whose buffers may not share an
/// address space.
bool mayReachAnotherObject(FunctionContext &fn, const ir::Instruction &offset) {
  return !offset.has(ir::InBounds) && !llvm::isa<llvm::Constant>(fn.operand(offset, 1)) &&
         fn.body.method->isUserCode() && !fn.module.module.getTargetTriple().isGPU();
}

} // namespace

Value *FunctionContext::widen(Value *value, Type *type) {
  return ir::kindOf(type) == ir::Kind::I32 ? builder.CreateIntCast(value, builder.getInt32Ty(), ir::isSigned(type))
                                           : value;
}

Value *FunctionContext::narrow(Value *value, Type *type) {
  return ir::kindOf(type) == ir::Kind::I32 ? builder.CreateTrunc(value, abi::scalarType(type, module.context)) : value;
}

Parts FunctionContext::load(Type *type, Value *address, std::optional<Place> place, uint16_t flags) {
  const abi::Shape &shape = module.shapeOf(type);
  if (shape.isInMemory) {
    Value *copy = temporary(type);
    store(type, copy, {address}, {}, flags);
    if (flags & ir::Volatile)
      fenceVolatile(*this, builder.GetInsertBlock()->back(), llvm::AtomicOrdering::Acquire);
    return {copy};
  }
  Parts value;
  for (const abi::Piece &piece : shape.pieces) {
    auto *part =
        builder.CreateAlignedLoad(piece.type, at(address, piece.offset), alignmentOf(*this, type, piece, flags));
    describe(*this, part, type, piece, place, flags, llvm::AtomicOrdering::Acquire);
    value.push_back(widen(part, type));
  }
  return value;
}

void FunctionContext::store(Type *type, Value *address, const Parts &value, std::optional<Place> place,
                            uint16_t flags) {
  const abi::Shape &shape = module.shapeOf(type);
  if ((flags & ir::Volatile) && (shape.isInMemory || (flags & ir::Unaligned)) && isWeaklyOrdered(module.module))
    builder.CreateFence(llvm::AtomicOrdering::Release);
  if (mayBeTraced(*this, type, place) && (shape.isInMemory || (flags & ir::Unaligned)))
    return storeTraced(*this, type, address, inMemory(type, value), flags);

  bool publishes = mayPublish(type, place);
  if (shape.isInMemory) {
    if (publishes)
      builder.CreateFence(llvm::AtomicOrdering::Release);
    llvm::Align alignment(flags & ir::Unaligned ? 1 : std::min(type->layout().alignment, pointerSize));
    builder.CreateMemCpy(address, alignment, value[0], alignment, type->layout().size, flags & ir::Volatile);
    return;
  }

  for (auto [piece, part] : llvm::zip_equal(shape.pieces, value)) {
    llvm::StoreInst *access = builder.CreateAlignedStore(narrow(part, type), at(address, piece.offset),
                                                         alignmentOf(*this, type, piece, flags));
    describe(*this, access, type, piece, place, flags, llvm::AtomicOrdering::Release);
    if (publishes && piece.type->isPointerTy() && access->getAlign() == pointerSize)
      makeReferenceStore(*this, *access);
  }
}

Value *FunctionContext::inMemory(Type *type, const Parts &value) {
  if (module.shapeOf(type).isInMemory)
    return value[0];
  Value *copy = temporary(type);
  store(type, copy, value);
  return copy;
}

llvm::LoadInst *FunctionContext::loadRuntime(llvm::Type *type, Value *address) {
  llvm::LoadInst *load = builder.CreateLoad(type, address);
  if (module.options.isOptimized)
    load->setMetadata(llvm::LLVMContext::MD_tbaa, module.aliasing.runtimeTag());
  return load;
}

llvm::LoadInst *FunctionContext::loadInvariant(llvm::Type *type, Value *address) {
  llvm::LoadInst *load = loadRuntime(type, address);
  if (module.options.isOptimized)
    load->setMetadata(llvm::LLVMContext::MD_invariant_load, llvm::MDNode::get(module.context, {}));
  return load;
}

void FunctionContext::pin(int64_t local, Value *pointer) {
  // The collector scans frames, and LLVM removes no volatile store. A GPU has no collector.
  if (module.module.getTargetTriple().isGPU())
    return;
  Value *&slot = pinSlots[local];
  if (!slot)
    slot = temporary(module.pointerType, pointerSize);
  builder.CreateStore(pointer, slot, /*isVolatile=*/true);
}

Parts lowerZero(FunctionContext &fn, Type *type) {
  const abi::Shape &shape = fn.module.shapeOf(type);
  Parts value;
  for (const abi::Piece &piece : shape.pieces)
    value.push_back(llvm::Constant::getNullValue(piece.type));
  if (shape.isInMemory) {
    value.push_back(fn.temporary(type));
    fn.builder.CreateMemSet(value[0], fn.builder.getInt8(0), type->layout().size, llvm::Align(pointerSize));
  }
  return value;
}

Parts lowerLoad(FunctionContext &fn, const ir::Instruction &op) {
  if (llvm::Constant *number = fn.staticValue(op).number)
    return {number};
  if (op.has(ir::Immutable))
    return {fn.loadRuntime(fn.typeOf(op.kind), fn.operand(op, 0))};
  return fn.load(op.type, fn.operand(op, 0), placeOf(fn.body, fn.source(op, 0)), op.flags);
}

void lowerStore(FunctionContext &fn, const ir::Instruction &op, Type *type, Value *address) {
  size_t valueIndex = op.operands.size() - 1;
  uint64_t described = 0;
  for (const abi::Piece &piece : fn.module.shapeOf(type).pieces)
    described += fn.module.module.getDataLayout().getTypeStoreSize(piece.type);
  std::optional<Place> place = op.op == Op::Store ? placeOf(fn.body, fn.source(op, 0)) : std::nullopt;
  // `default` clears the padding too.
  if (fn.source(op, valueIndex).op != Op::Zero || described == type->layout().size)
    fn.store(type, address, fn.parts(op, valueIndex), place, op.flags);
  else if (mayBeTraced(fn, type, place))
    storeTraced(fn, type, address, nullptr, op.flags);
  else
    fn.builder.CreateMemSet(address, fn.builder.getInt8(0), type->layout().size, llvm::Align(1));
}

Value *lowerAddressArithmetic(FunctionContext &fn, const ir::Instruction &op) {
  auto &builder = fn.builder;
  Value *base = fn.operand(op, 0);
  if (op.op == Op::FieldAddress)
    return fn.at(base, op.offset());
  Value *index = builder.CreateZExt(fn.operand(op, 1), builder.getInt64Ty());
  auto stepOf = [&](int64_t size) { return llvm::ArrayType::get(builder.getInt8Ty(), std::abs(size)); };
  llvm::GEPNoWrapFlags checked = llvm::GEPNoWrapFlags::inBounds() | llvm::GEPNoWrapFlags::noUnsignedWrap();
  if (op.op == Op::ElementAddress)
    return builder.CreateGEP(stepOf(op.type->storage().size), fn.at(base, op.offset()), index, "element", checked);
  if (fn.module.options.isOptimized && mayReachAnotherObject(fn, op))
    base = launder(builder, base);
  return builder.CreateGEP(stepOf(op.stride()), base, op.stride() < 0 ? builder.CreateNeg(index) : index, "",
                           op.has(ir::InBounds) ? checked : llvm::GEPNoWrapFlags::none());
}

Value *lowerLength(FunctionContext &fn, const ir::Instruction &op) {
  if (llvm::Constant *length = fn.staticValue(fn.source(op, 0)).length)
    return length;
  llvm::LoadInst *length = fn.loadInvariant(fn.builder.getInt32Ty(), fn.at(fn.operand(op, 0), arrayLengthOffset));
  length->setMetadata(
      llvm::LLVMContext::MD_range,
      llvm::MDBuilder(fn.module.context).createRange(llvm::APInt(32, 0), llvm::APInt::getSignedMinValue(32)));
  return length;
}

Parts lowerExtract(FunctionContext &fn, const ir::Instruction &op) {
  return fn.load(op.type, fn.at(fn.inMemory(fn.source(op, 0).type, fn.parts(op, 0)), op.offset()), {}, ir::Unaligned);
}

Parts lowerReinterpret(FunctionContext &fn, const ir::Instruction &op) {
  const ir::Instruction &source = fn.source(op, 0);
  const abi::Shape &shape = fn.module.shapeOf(op.type);
  const Parts &value = fn.parts(op, 0);
  if (source.kind == ir::Kind::Struct) {
    const abi::Shape &sourceShape = fn.module.shapeOf(source.type);
    if (shape.pieces.size() != 1 || sourceShape.pieces.size() != 1 ||
        !llvm::CastInst::isBitCastable(value[0]->getType(), shape.pieces[0].type))
      return fn.load(op.type, fn.inMemory(source.type, value));
  } else if (shape.pieces.size() != 1 || !llvm::CastInst::isBitCastable(value[0]->getType(), shape.pieces[0].type)) {
    // A small integer is wider here than in memory, which on a little-endian machine does no harm.
    Value *copy = fn.temporary(value[0]->getType(), pointerSize);
    fn.builder.CreateStore(value[0], copy);
    return fn.load(op.type, copy);
  }
  return {fn.widen(fn.builder.CreateBitCast(value[0], shape.pieces[0].type), op.type)};
}

void lowerBlockOperation(FunctionContext &fn, const ir::Instruction &op) {
  auto &builder = fn.builder;
  Value *destination = fn.operand(op, 0), *source = fn.operand(op, 1), *size = fn.operand(op, 2);
  if (fn.body.method->isUserCode()) {
    Value *isNull = builder.CreateIsNull(destination);
    isNull = op.op == Op::CopyBlock ? builder.CreateOr(isNull, builder.CreateIsNull(source)) : isNull;
    fn.throwIf(builder.CreateAnd(isNull, builder.CreateIsNotNull(size)), managed::Faults::NullReference);
  }

  if (op.op == Op::CopyBlock)
    builder.CreateMemMove(destination, llvm::Align(1), source, llvm::Align(1), size);
  else
    builder.CreateMemSet(destination, builder.CreateTrunc(source, builder.getInt8Ty()), size, llvm::Align(1));
}

Value *lowerStackAlloc(FunctionContext &fn, Value *size) {
  // As under CoreCLR, the block is a whole number of stack units, and an empty one is null.
  constexpr uint64_t unit = 16;
  auto &builder = fn.builder;
  llvm::AllocaInst *block = builder.CreateAlloca(
      builder.getInt8Ty(), builder.CreateAnd(builder.CreateAdd(size, builder.getInt64(unit - 1)), -unit));
  block->setAlignment(llvm::Align(unit));
  return builder.CreateSelect(builder.CreateIsNull(size), llvm::Constant::getNullValue(block->getType()), block);
}

Value *lowerAllocation(FunctionContext &fn, const ir::Instruction &op) {
  Value *record = fn.address(op.symbol);
  llvm::CallBase *object = op.op == Op::NewArray ? fn.callRuntime(native::monocc_new_array, {record, fn.operand(op, 0)})
                                                 : fn.callRuntime(native::monocc_new, {record});
  // The allocator has written the type already. Writing it again, untagged, tells the optimiser what it is.
  if (fn.module.options.isOptimized) {
    Type *type = op.symbol.type();
    if (type->code == ElementType::String)
      markAllocation(*object, stringDataOffset + sizeof(char16_t), sizeof(char16_t));
    else
      markAllocation(*object, allocatedSizeOf(type), type->isArray() ? type->element->storage().size : 0);
    fn.builder.CreateStore(record, object);
  }
  if (op.op == Op::Box)
    fn.store(op.symbol.type(), fn.at(object, objectDataOffset), fn.parts(op, 0), Place{});
  return object;
}

} // namespace monocc

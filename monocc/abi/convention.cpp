#include "monocc/abi/convention.h"

#include "frontend/ir/function.h"
#include "frontend/support/text.h"
#include "frontend/types/layout.h"
#include "frontend/types/scalars.h"
#include "monocc/abi/other_processors.h"

namespace monocc::abi {
namespace {

using llvm::Attribute;

class AbiBuilder {
public:
  AbiBuilder(llvm::LLVMContext &context, llvm::CallingConv::ID convention) : context(context) {
    abi.convention = convention;
  }

  FunctionAbi buildManaged(const Signature &signature, bool hasHidden) {
    for (Type *type : signature.parameters) {
      Shape shape = shapeOf(type, context);
      abi.parameters.push_back(shape.isInMemory ? addAddress()
                                                : addPieces({Passing::Pieces, shape.pieces}, wideningOf(type)));
    }
    // The result's address comes last, so that a receiver is always first, even for a delegate closed over an argument.
    Shape result = shapeOf(signature.result, context);
    abi.result = result.isInMemory ? addAddress() : Passing{Passing::Pieces, result.pieces};
    if (hasHidden)
      mark(addAddress(), Attribute::get(context, Attribute::Nest));
    return finish();
  }

  /// System V AMD64 ABI, 3.2.3.
  FunctionAbi buildNative(const Signature &signature) {
    std::optional<Passing> result = classify(signature.result);
    abi.result = result ? *result : addAddress();
    if (!result) {
      mark(abi.result, Attribute::getWithStructRetType(context, bytesOf(signature.result)));
      --freeIntegers;
    }
    for (Type *type : signature.parameters) {
      std::optional<Passing> passing = classify(type);
      bool isInRegisters = passing && takeRegisters(*passing);
      if (Layout layout = type->storage(); !isInRegisters)
        abi.stackBytes = alignUp(alignUp(abi.stackBytes, layout.alignment) + layout.size, pointerSize);
      if (passing && (isInRegisters || passing->kind == Passing::Pieces)) {
        abi.parameters.push_back(addPieces(*passing, wideningOf(type)));
        continue;
      }
      abi.parameters.push_back(addAddress());
      mark(abi.parameters.back(), Attribute::getWithByValType(context, bytesOf(type)));
      mark(abi.parameters.back(),
           Attribute::getWithAlignment(context, llvm::Align(std::max(pointerSize, type->layout().alignment))));
    }
    return finish();
  }

  FunctionAbi buildNative(const Signature &signature, llvm::Triple::ArchType architecture) {
    CRules rules(architecture, context);
    abi.result = rules.result(signature.result);
    if (abi.result.kind == Passing::Address)
      mark(abi.result = addAddress(), Attribute::getWithStructRetType(context, bytesOf(signature.result)));
    if (Attribute::AttrKind widening = rules.wideningOf(signature.result))
      abi.attributes = abi.attributes.addRetAttribute(context, widening);
    for (Type *type : signature.parameters) {
      Passing passing = rules.argument(type);
      abi.parameters.push_back(passing.kind == Passing::Address ? addAddress()
                                                                : addPieces(passing, rules.wideningOf(type)));
    }
    abi.stackBytes = rules.stackBytes();
    return finish();
  }

private:
  static Attribute::AttrKind wideningOf(Type *type) {
    if (ir::kindOf(type) != ir::Kind::I32 || type->layout().size == 4)
      return Attribute::None;
    return ir::isSigned(type) ? Attribute::SExt : Attribute::ZExt;
  }

  llvm::Type *bytesOf(Type *type) const {
    return llvm::ArrayType::get(llvm::Type::getInt8Ty(context), type->layout().size);
  }

  void mark(const Passing &passing, Attribute attribute) {
    abi.attributes = abi.attributes.addParamAttribute(context, passing.firstParameter, attribute);
  }

  Passing addAddress() {
    parameters.push_back(llvm::PointerType::getUnqual(context));
    return {Passing::Address, {}, static_cast<unsigned>(parameters.size() - 1)};
  }

  Passing addPieces(Passing passing, Attribute::AttrKind widening) {
    passing.firstParameter = parameters.size();
    for (const Piece &piece : passing.pieces)
      parameters.push_back(piece.type);
    if (widening)
      mark(passing, Attribute::get(context, widening));
    return passing;
  }

  /// Nothing means the class MEMORY.
  std::optional<Passing> classify(Type *type) const {
    if (ir::kindOf(type) != ir::Kind::Struct)
      return Passing{Passing::Pieces, shapeOf(type, context).pieces};
    uint32_t size = type->layout().size;
    auto eightbytes = size <= maxEightbytesSize ? findRealEightbytes(scalarsOf(type), size) : std::nullopt;
    if (!eightbytes)
      return std::nullopt;

    Passing passing{Passing::Eightbytes};
    for (uint32_t index = 0; bool isReal : *eightbytes)
      passing.pieces.push_back(
          {pointerSize * index++, isReal ? llvm::Type::getDoubleTy(context) : llvm::Type::getInt64Ty(context)});
    return passing;
  }

  bool takeRegisters(const Passing &passing) {
    auto reals = llvm::count_if(passing.pieces, [](const Piece &piece) { return piece.type->isFloatingPointTy(); });
    auto integers = std::ssize(passing.pieces) - reals;
    if (integers > freeIntegers || reals > freeReals)
      return false;
    freeIntegers -= integers;
    freeReals -= reals;
    return true;
  }

  FunctionAbi finish() {
    llvm::SmallVector<llvm::Type *, maxPieces> results;
    for (const Piece &piece : abi.result.pieces)
      results.push_back(piece.type);
    llvm::Type *result = results.empty()       ? llvm::Type::getVoidTy(context)
                         : results.size() == 1 ? results[0]
                                               : llvm::StructType::get(context, results);
    abi.type = llvm::FunctionType::get(result, parameters, false);
    return std::move(abi);
  }

  llvm::LLVMContext &context;
  FunctionAbi abi{};
  llvm::SmallVector<llvm::Type *, 8> parameters;
  ptrdiff_t freeIntegers = amd64.integerRegisters, freeReals = amd64.realRegisters;
};

} // namespace

FunctionAbi functionAbi(const Signature &signature, llvm::LLVMContext &context, bool hasHidden) {
  if (signature.kind == CallKind::Unmanaged)
    return AbiBuilder(context, llvm::CallingConv::C).buildNative(signature);
  return AbiBuilder(context, monocc).buildManaged(signature, hasHidden);
}

FunctionAbi functionAbi(const Signature &signature, const llvm::Module &module, bool hasHidden) {
  const llvm::Triple &triple = module.getTargetTriple();
  if (signature.kind != CallKind::Unmanaged || triple.isX86() || triple.isGPU())
    return functionAbi(signature, module.getContext(), hasHidden);
  return AbiBuilder(module.getContext(), llvm::CallingConv::C).buildNative(signature, triple.getArch());
}

} // namespace monocc::abi

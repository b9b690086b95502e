#include "monocc/intrinsics/arm.h"

#include <llvm/Analysis/VectorUtils.h>
#include <llvm/IR/IntrinsicsAArch64.h>

namespace monocc::arm {
namespace {

using namespace llvm::Intrinsic;
using llvm::Value;

const llvm::Align unaligned(1);

/// Takes the operand at `index`, which numbers a lane of the one before it.
Value *takeLane(Operation &op, size_t index) {
  return op.takeImmediate(index, countOf(op.operands[index - 1]->getType()));
}

Value *duplicate(Operation &op) { return op.builder.CreateVectorSplat(countOf(op.result), op.operands[0]); }

Value *extract(Operation &op) {
  Value *lane = takeLane(op, 1);
  return op.builder.CreateExtractElement(op.operands[0], lane);
}

Value *duplicateLane(Operation &op) { return op.builder.CreateVectorSplat(countOf(op.result), extract(op)); }

/// What is inserted is a number, or a vector's lowest lane, or the lane that the last operand names.
Value *insert(Operation &op) {
  Value *lane = takeLane(op, 1), *value = op.operands[1];
  if (value->getType()->isVectorTy())
    value = op.builder.CreateExtractElement(value, op.operands.size() > 2 ? takeLane(op, 2) : op.builder.getInt8(0));
  return op.builder.CreateInsertElement(op.operands[0], value, lane);
}

/// Consecutive lanes of the two vectors, as if they were one.
Value *extractWindow(Operation &op) {
  auto &builder = op.builder;
  Value *first = takeLane(op, 2), *both = llvm::concatenateVectors(builder, op.operands), *window = op.operands[0];
  for (uint64_t lane = 0; lane < countOf(op.result); ++lane)
    window = builder.CreateInsertElement(
        window, builder.CreateExtractElement(both, builder.CreateAdd(first, builder.getInt8(lane))), lane);
  return window;
}

/// `Source` gives a lane's place in the two operands, from its number and the count.
template <auto Source> Value *permute(Operation &op) {
  llvm::SmallVector<int> lanes;
  for (unsigned lane = 0, count = countOf(op.result); lane < count; ++lane)
    lanes.push_back(Source(lane, count));
  return op.builder.CreateShuffleVector(op.operands[0], op.operands[1], lanes);
}

template <unsigned Half> unsigned zipped(unsigned lane, unsigned count) {
  return Half * count / 2 + lane / 2 + lane % 2 * count;
}
template <unsigned Parity> unsigned unzipped(unsigned lane, unsigned /*count*/) { return 2 * lane + Parity; }
template <unsigned Parity> unsigned transposed(unsigned lane, unsigned count) {
  return (lane & ~1U) + Parity + lane % 2 * count;
}

/// Reverses the parts of each lane. The rule has their width.
Value *reverseParts(Operation &op) {
  unsigned parts = op.result->getScalarSizeInBits() / op.id(), count = parts * countOf(op.result);
  llvm::SmallVector<int> order;
  for (unsigned part = 0; part < count; ++part)
    order.push_back(static_cast<int>(part ^ (parts - 1)));
  llvm::Type *split = llvm::FixedVectorType::get(op.builder.getIntNTy(op.id()), count);
  return op.builder.CreateBitCast(
      op.builder.CreateShuffleVector(op.builder.CreateBitCast(op.operands[0], split), order), op.result);
}

template <bool HasDefaults> Value *lookUp(Operation &op) {
  constexpr ID byTables[2][4] = {{aarch64_neon_tbl1, aarch64_neon_tbl2, aarch64_neon_tbl3, aarch64_neon_tbl4},
                                 {aarch64_neon_tbx1, aarch64_neon_tbx2, aarch64_neon_tbx3, aarch64_neon_tbx4}};
  return op.builder.CreateIntrinsic(op.result, byTables[HasDefaults][op.operands.size() - 2 - HasDefaults],
                                    op.operands);
}

/// Combines all the lanes, at the width of the result's.
Value *across(Operation &op) {
  llvm::Type *lane = op.result->getScalarType();
  Value *vector = op.operands[0];
  if (lane->isIntegerTy())
    vector = op.builder.CreateIntCast(vector, vector->getType()->getWithNewType(lane), op.isSigned);
  return inLowestLane(op, op.result, op.builder.CreateIntrinsic(lane, op.id(), vector));
}

Value *onLowestLane(Operation &op) {
  Value *lane = op.builder.CreateExtractElement(op.operands[0], uint64_t{0});
  return inLowestLane(op, op.result, op.builder.CreateUnaryIntrinsic(op.id(), lane));
}

Value *addPairsTo(Operation &op) {
  return op.builder.CreateAdd(op.operands[0], op.builder.CreateIntrinsic(op.result, op.id(), op.operands[1]));
}

/// The result, from a function that gives each of its vectors by type and number.
Value *eachVector(Operation &op, llvm::function_ref<Value *(llvm::Type *, unsigned)> make) {
  if (!op.result->isArrayTy())
    return make(op.result, 0);
  Value *tuple = llvm::PoisonValue::get(op.result);
  for (unsigned index = 0; index < op.result->getArrayNumElements(); ++index)
    tuple = op.builder.CreateInsertValue(tuple, make(op.result->getArrayElementType(), index), index);
  return tuple;
}

Value *takeAddress(Operation &op, size_t index) {
  Value *address = op.operands[index];
  op.operands.erase(op.operands.begin() + index);
  op.call.fn.throwIf(op.builder.CreateIsNull(address), managed::Faults::NullReference);
  return address;
}

Value *loadItem(Operation &op, llvm::Type *type, Value *address, unsigned index) {
  return op.builder.CreateAlignedLoad(type, op.builder.CreateConstGEP1_32(type, address, index), unaligned);
}

Value *load(Operation &op) {
  Value *address = takeAddress(op, 0);
  return eachVector(op, [&](llvm::Type *vector, unsigned index) { return loadItem(op, vector, address, index); });
}

Value *loadAndUnzip(Operation &op) {
  unsigned count = op.result->getArrayNumElements(), lanes = countOf(op.result->getArrayElementType());
  llvm::Type *lane = op.result->getArrayElementType()->getScalarType();
  Value *all = loadItem(op, llvm::FixedVectorType::get(lane, count * lanes), takeAddress(op, 0), 0);
  return eachVector(op, [&](llvm::Type *, unsigned index) {
    return op.builder.CreateShuffleVector(all, llvm::createStrideMask(index, count, lanes));
  });
}

/// One number for each vector: in all its lanes, or in only the lowest.
template <bool Replicates> Value *loadScalars(Operation &op) {
  Value *address = takeAddress(op, 0);
  return eachVector(op, [&](llvm::Type *vector, unsigned index) {
    Value *lane = loadItem(op, vector->getScalarType(), address, index);
    return Replicates ? op.builder.CreateVectorSplat(countOf(vector), lane) : inLowestLane(op, vector, lane);
  });
}

Value *loadAndInsert(Operation &op) {
  Value *lane = takeLane(op, op.operands.size() - 2), *address = takeAddress(op, op.operands.size() - 1);
  return eachVector(op, [&](llvm::Type *vector, unsigned index) {
    return op.builder.CreateInsertElement(op.operands[index], loadItem(op, vector->getScalarType(), address, index),
                                          lane);
  });
}

/// Whatever follows the address, one after another.
Value *store(Operation &op) {
  Value *address = takeAddress(op, 0);
  for (auto [index, item] : llvm::enumerate(op.operands))
    op.builder.CreateAlignedStore(item, op.builder.CreateConstGEP1_32(item->getType(), address, index), unaligned);
  return nullptr;
}

template <bool IsSelected> Value *storeScalars(Operation &op) {
  Value *lane = IsSelected ? takeLane(op, op.operands.size() - 1) : op.builder.getInt8(0);
  for (Value *&vector : llvm::drop_begin(op.operands))
    vector = op.builder.CreateExtractElement(vector, lane);
  return store(op);
}

Value *zipAndStore(Operation &op) {
  llvm::ArrayRef<Value *> vectors = llvm::ArrayRef(op.operands).drop_front();
  Value *zipped =
      op.builder.CreateShuffleVector(llvm::concatenateVectors(op.builder, vectors),
                                     llvm::createInterleaveMask(countOf(vectors[0]->getType()), vectors.size()));
  op.operands = {op.operands[0], zipped};
  return store(op);
}

template <bool IsCastagnoli> Value *crc(Operation &op) {
  constexpr ID bySize[2][4] = {{aarch64_crc32b, aarch64_crc32h, aarch64_crc32w, aarch64_crc32x},
                               {aarch64_crc32cb, aarch64_crc32ch, aarch64_crc32cw, aarch64_crc32cx}};
  unsigned bits = laneBitsOf(op.operands[1]);
  op.operands[1] = op.builder.CreateZExt(op.operands[1], op.builder.getIntNTy(std::max(bits, 32U)));
  return op.builder.CreateIntrinsic(op.result, bySize[IsCastagnoli][llvm::Log2_32(bits / 8)], op.operands);
}

Value *multiplyHigh(Operation &op) {
  auto &builder = op.builder;
  auto extended = [&](size_t index) {
    return builder.CreateIntCast(op.operands[index], builder.getInt128Ty(), op.isSigned);
  };
  return builder.CreateTrunc(builder.CreateLShr(builder.CreateMul(extended(0), extended(1)), 64), op.result);
}

Value *yield(Operation &op) { return op.builder.CreateIntrinsic(op.result, aarch64_hint, op.builder.getInt32(1)); }

constexpr ByLane pairSums{aarch64_neon_saddlp, aarch64_neon_uaddlp};
constexpr ByLane greatest{vector_reduce_smax, vector_reduce_umax, aarch64_neon_fmaxv};
constexpr ByLane least{vector_reduce_smin, vector_reduce_umin, aarch64_neon_fminv};

constexpr Rule rules[] = {
    {"DuplicateToVector*", duplicate},
    {"DuplicateSelectedScalarToVector*", duplicateLane},
    {"Extract", extract},
    {"ExtractVector*", extractWindow},
    {"Insert*", insert},
    {"ReverseElement8", reverseParts, {8}},
    {"ReverseElement16", reverseParts, {16}},
    {"ReverseElement32", reverseParts, {32}},
    {"TransposeEven", permute<transposed<0>>},
    {"TransposeOdd", permute<transposed<1>>},
    {"UnzipEven", permute<unzipped<0>>},
    {"UnzipOdd", permute<unzipped<1>>},
    {"ZipLow", permute<zipped<0>>},
    {"ZipHigh", permute<zipped<1>>},
    {"VectorTableLookup", lookUp<false>},
    {"VectorTableLookupExtension", lookUp<true>},

    {"AddAcross*", across, {vector_reduce_add}},
    {"AddPairwiseScalar", across, {vector_reduce_add, 0, aarch64_neon_faddv}},
    {"AddPairwiseWideningAndAdd*", addPairsTo, pairSums},
    {"AddPairwiseWidening*", callIntrinsic, pairSums},
    {"MaxAcross", across, greatest},
    {"MaxPairwiseScalar", across, greatest},
    {"MaxNumberAcross", across, {aarch64_neon_fmaxnmv}},
    {"MaxNumberPairwiseScalar", across, {aarch64_neon_fmaxnmv}},
    {"MinAcross", across, least},
    {"MinPairwiseScalar", across, least},
    {"MinNumberAcross", across, {aarch64_neon_fminnmv}},
    {"MinNumberPairwiseScalar", across, {aarch64_neon_fminnmv}},
    {"ReciprocalExponentScalar", onLowestLane, {aarch64_neon_frecpx}},

    // Non-temporal accesses are only hints, and are ordered more weakly, so they are plain ones here.
    {"Load*AndUnzip", loadAndUnzip},
    {"LoadAndInsertScalar", loadAndInsert},
    {"LoadAndReplicate*", loadScalars<true>},
    {"LoadPairScalar*", loadScalars<false>},
    {"Load*", load},
    {"StorePairScalar*", storeScalars<false>},
    {"StoreSelectedScalar", storeScalars<true>},
    {"StoreVectorAndZip", zipAndStore},
    {"Store*", store},

    {"ComputeCrc32", crc<false>},
    {"ComputeCrc32C", crc<true>},
    {"MultiplyHigh", multiplyHigh},
    {"Yield", yield},
};

} // namespace

std::span<const Rule> moveRules() { return rules; }

} // namespace monocc::arm

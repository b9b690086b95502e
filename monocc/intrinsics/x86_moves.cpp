#include "monocc/intrinsics/x86.h"

#include <llvm/Analysis/VectorUtils.h>

namespace monocc {
namespace {

using llvm::Value;

/// A lane of a shuffle's result. Most instructions treat each block of 16 bytes alone.
struct Lane {
  int index, perBlock;
  int second;  ///< The number of the second operand's first lane.
  int control; ///< The immediate.

  int within() const { return index % perBlock; }
  int block() const { return index - within(); }
  int field(int position, int width) const { return control >> position * width & ((1 << width) - 1); }
};

constexpr int zero = -1;
/// Says which lane of the operands a lane of the result is.
using Source = int (*)(Lane);

Value *shuffleAs(IntrinsicCall &call, Source source, llvm::Type *element) {
  auto &builder = call.builder;
  auto lanesIn = [&](unsigned bits) { return bits / element->getScalarSizeInBits(); };
  auto regrouped = [&](llvm::Type *type) {
    return llvm::FixedVectorType::get(element, lanesIn(type->getPrimitiveSizeInBits()));
  };
  llvm::SmallVector<Value *, 2> operands;
  for (Value *argument : call.arguments)
    if (argument->getType()->isVectorTy())
      operands.push_back(builder.CreateBitCast(argument, regrouped(argument->getType())));
  int second = countOf(operands[0]->getType()), count = countOf(regrouped(call.resultType()));
  int control = endsInScalar(call.method) ? immediateOf(call) : 0;
  llvm::SmallVector<int, 32> lanes, kept;
  for (int index = 0; index < count; ++index) {
    lanes.push_back(source({index, static_cast<int>(lanesIn(128)), second, control}));
    kept.push_back(lanes.back() == zero ? count : index);
  }
  Value *result = builder.CreateShuffleVector(
      operands.size() == 1 ? operands[0] : llvm::concatenateVectors(builder, operands), lanes);
  if (llvm::is_contained(lanes, zero))
    result = builder.CreateShuffleVector(result, llvm::Constant::getNullValue(result->getType()), kept);
  return builder.CreateBitCast(result, call.resultType());
}

template <Source From> Value *shuffle(IntrinsicCall &call) {
  return shuffleAs(call, From, call.resultType()->getScalarType());
}
template <Source From> Value *shuffleBytes(IntrinsicCall &call) {
  return shuffleAs(call, From, call.builder.getInt8Ty());
}

int first(Lane) { return 0; }
int firstAlone(Lane lane) { return lane.index == 0 ? 0 : zero; }
int firstBlock(Lane lane) { return lane.within(); }
int firstPair(Lane lane) { return lane.index % 2; }
int firstTwoBlocks(Lane lane) { return lane.index % (2 * lane.perBlock); }
int firstOfSecond(Lane lane) { return lane.index == 0 ? lane.second : lane.index; }
int even(Lane lane) { return lane.index & ~1; }
int odd(Lane lane) { return lane.index | 1; }
int lowPairs(Lane lane) { return lane.block() + lane.within() / 2 + lane.index % 2 * lane.second; }
int highPairs(Lane lane) { return lowPairs(lane) + lane.perBlock / 2; }
int highToLow(Lane lane) { return lane.index < 2 ? lane.second + 2 + lane.index : lane.index; }
int lowToHigh(Lane lane) { return lane.index < 2 ? lane.index : lane.second + lane.index - 2; }
int blended(Lane lane) { return lane.index + lane.field(lane.index % 8, 1) * lane.second; }
int permuted(Lane lane) {
  return lane.block() + (lane.perBlock == 2 ? lane.field(lane.index, 1) : lane.field(lane.within(), 2));
}
int permutedFromBoth(Lane lane) { return permuted(lane) + (lane.within() >= lane.perBlock / 2 ? lane.second : 0); }
int permutedLow(Lane lane) { return lane.within() < 4 ? lane.block() + lane.field(lane.within(), 2) : lane.index; }
int permutedHigh(Lane lane) {
  return lane.within() < 4 ? lane.index : lane.block() + 4 + lane.field(lane.within() - 4, 2);
}
int permutedAcross(Lane lane) { return (lane.index & ~3) + lane.field(lane.index % 4, 2); }
template <int Blocks> int extracted(Lane lane) {
  return lane.control * Blocks * lane.perBlock % lane.second + lane.index;
}
template <int Blocks> int inserted(Lane lane) {
  int size = Blocks * lane.perBlock, start = lane.control * size % lane.second;
  return lane.index / size == start / size ? lane.second + lane.index - start : lane.index;
}
int shiftedLeft(Lane lane) { return lane.within() >= lane.control ? lane.index - lane.control : zero; }
int shiftedRight(Lane lane) { return lane.within() + lane.control < lane.perBlock ? lane.index + lane.control : zero; }

int permutedBlocks(Lane lane) {
  int choice = lane.field(lane.index / lane.perBlock, 4);
  return choice & 8 ? zero : choice % 4 * lane.perBlock + lane.within();
}

/// The lower half of the result comes from the first operand.
int chosenBlocks(Lane lane) {
  int half = lane.second / lane.perBlock / 2, position = lane.index / lane.perBlock;
  return (position < half ? 0 : lane.second) + lane.field(position, half) * lane.perBlock + lane.within();
}

int alignedAcross(Lane lane) { return (lane.second + lane.index + lane.control % lane.second) % (2 * lane.second); }

int aligned(Lane lane) {
  int position = lane.within() + lane.control;
  if (position >= 2 * lane.perBlock)
    return zero;
  return lane.block() + (position < lane.perBlock ? lane.second + position : position - lane.perBlock);
}

/// Every count from 32 up clears the result.
template <Source From> Value *shiftBytes(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *&count = call.arguments.back();
  count = builder.CreateSelect(builder.CreateICmpULT(count, builder.getInt8(32)), count, builder.getInt8(32));
  return withImmediate<shuffleBytes<From>, 63>(call);
}

Value *wrappedIndex(IntrinsicCall &call) {
  return call.builder.CreateAnd(call.arguments.back(), countOf(call.arguments[0]->getType()) - 1);
}
Value *extract(IntrinsicCall &call) { return call.builder.CreateExtractElement(call.arguments[0], wrappedIndex(call)); }
Value *insert(IntrinsicCall &call) {
  return call.builder.CreateInsertElement(call.arguments[0], call.arguments[1], wrappedIndex(call));
}
Value *lowestLane(IntrinsicCall &call) { return call.builder.CreateExtractElement(call.arguments[0], uint64_t{0}); }

Value *intoLowestLane(IntrinsicCall &call) {
  return call.builder.CreateInsertElement(llvm::Constant::getNullValue(call.resultType()), call.arguments[0],
                                          uint64_t{0});
}

bool insertsScalar(Method *method) { return method->signature().parameters[1]->isPrimitive(); }

Value *checked(IntrinsicCall &call, Value *address) {
  call.fn.throwIf(call.builder.CreateIsNull(address), managed::Faults::NullReference);
  return address;
}

/// An "aligned" access need not fault when it is not, so none relies on alignment.
Value *loadLanes(IntrinsicCall &call, llvm::Type *element, unsigned count) {
  return call.builder.CreateAlignedLoad(llvm::FixedVectorType::get(element, count),
                                        checked(call, call.arguments.back()), llvm::Align(1));
}

/// The rule has the number of bytes to read, or 0 for one element.
template <Source From> Value *loadAndShuffle(IntrinsicCall &call) {
  llvm::Type *element = call.resultType()->getScalarType();
  call.arguments.back() = loadLanes(call, element, std::max(8 * call.rule.id / element->getScalarSizeInBits(), 1U));
  return shuffle<From>(call);
}

int intoLowHalf(Lane lane) { return lane.index < lane.perBlock / 2 ? lane.second + lane.index : lane.index; }
int intoHighHalf(Lane lane) {
  return lane.index < lane.perBlock / 2 ? lane.index : lane.second + lane.index - lane.perBlock / 2;
}

Value *load(IntrinsicCall &call) {
  return loadLanes(call, call.resultType()->getScalarType(), countOf(call.resultType()));
}

/// The lowest lanes, from a vector or from memory.
Value *widen(IntrinsicCall &call) {
  auto &builder = call.builder;
  llvm::Type *type = call.resultType();
  Value *lanes =
      onPointer(call.method)
          ? loadLanes(call, abi::scalarType(firstElementOf(call.method), builder.getContext()), countOf(type))
          : builder.CreateShuffleVector(call.arguments[0], llvm::createSequentialMask(0, countOf(type), 0));
  return builder.CreateCast(llvm::CastInst::getCastOpcode(lanes, onSigned(call.method), type, true), lanes, type);
}

Value *store(IntrinsicCall &call) {
  return call.builder.CreateAlignedStore(call.arguments[1], checked(call, call.arguments[0]), llvm::Align(1));
}

Value *storeLowestLane(IntrinsicCall &call) {
  call.arguments[1] = call.builder.CreateExtractElement(call.arguments[1], uint64_t{0});
  return store(call);
}

/// The rule says which: 0 is the lower.
Value *storeHalf(IntrinsicCall &call) {
  unsigned count = countOf(call.arguments[1]->getType()) / 2;
  call.arguments[1] =
      call.builder.CreateShuffleVector(call.arguments[1], llvm::createSequentialMask(call.rule.id * count, count, 0));
  return store(call);
}

Value *storeAroundCache(IntrinsicCall &call) {
  auto *access = llvm::cast<llvm::StoreInst>(store(call));
  if (llvm::Type *type = call.arguments[1]->getType(); type->isVectorTy())
    access->setAlignment(llvm::Align(type->getPrimitiveSizeInBits() / 8));
  access->setMetadata(llvm::LLVMContext::MD_nontemporal,
                      llvm::MDNode::get(access->getContext(), llvm::ConstantAsMetadata::get(call.builder.getInt32(1))));
  return access;
}

/// The rule has the locality.
Value *prefetch(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *isWrite = builder.getInt32(0), *isData = builder.getInt32(1);
  return builder.CreateIntrinsic(llvm::Intrinsic::prefetch, {builder.getPtrTy()},
                                 {call.arguments[0], isWrite, builder.getInt32(call.rule.id), isData});
}

Value *gatherByLogarithm(IntrinsicCall &call) {
  call.arguments.back() = call.builder.getInt8(1 << immediateOf(call));
  return callInstruction(call);
}

Value *gather(IntrinsicCall &call) {
  auto &builder = call.builder;
  Value *scale = call.arguments.back();
  Value *logarithm =
      builder.CreateAnd(builder.CreateSub(builder.CreateLShr(scale, 1), builder.CreateLShr(scale, 3)), 3);
  call.fn.throwIf(builder.CreateICmpNE(builder.CreateShl(builder.getInt8(1), logarithm), scale),
                  managed::Faults::ArgumentOutOfRange);
  if (call.arguments.size() == 3)
    call.arguments = {llvm::Constant::getNullValue(call.resultType()), call.arguments[0], call.arguments[1],
                      llvm::Constant::getAllOnesValue(call.resultType()), scale};
  call.arguments.back() = logarithm;
  return withImmediate<gatherByLogarithm, 3>(call);
}

constexpr IntrinsicRule rules[] = {
    {"AlignRight", always, shiftBytes<aligned>},
    {"AlignRight32", always, withImmediate<shuffle<alignedAcross>, 15>},
    {"AlignRight64", always, withImmediate<shuffle<alignedAcross>, 7>},
    {"Blend", always, withImmediate<shuffle<blended>>},
    instruction("BlendVariable", "blendv*", callInstruction, onReals),
    instruction("BlendVariable", "pblendvb"), // By bytes, whatever the lanes.
    {"BroadcastPairScalarToVector128", always, shuffle<firstPair>},
    {"BroadcastPairScalarToVector256", always, shuffle<firstPair>},
    {"BroadcastPairScalarToVector512", always, shuffle<firstPair>},
    {"BroadcastScalarToVector128", onPointer, loadAndShuffle<first>},
    {"BroadcastScalarToVector128", always, shuffle<first>},
    {"BroadcastScalarToVector256", onPointer, loadAndShuffle<first>},
    {"BroadcastScalarToVector256", always, shuffle<first>},
    {"BroadcastScalarToVector512", always, shuffle<first>},
    {"BroadcastVector128ToVector256", always, loadAndShuffle<firstBlock>, 16},
    {"BroadcastVector128ToVector512", always, loadAndShuffle<firstBlock>, 16},
    {"BroadcastVector256ToVector512", always, loadAndShuffle<firstTwoBlocks>, 32},
    {"DuplicateEvenIndexed", always, shuffle<even>},
    {"DuplicateOddIndexed", always, shuffle<odd>},
    {"Extract", always, extract},
    {"ExtractVector128", always, withImmediate<shuffle<extracted<1>>, 3>},
    {"ExtractVector256", always, withImmediate<shuffle<extracted<2>>, 1>},
    {"Insert", insertsScalar, insert},
    instruction("Insert", "insertps", withImmediate<callInstruction>),
    {"InsertVector128", always, withImmediate<shuffle<inserted<1>>, 3>},
    {"InsertVector256", always, withImmediate<shuffle<inserted<2>>, 1>},
    {"MoveAndDuplicate", always, shuffle<even>},
    {"MoveHighAndDuplicate", always, shuffle<odd>},
    {"MoveHighToLow", always, shuffle<highToLow>},
    {"MoveLowAndDuplicate", always, shuffle<even>},
    {"MoveLowToHigh", always, shuffle<lowToHigh>},
    {"MoveMask", always, signBits},
    {"MoveScalar", takes<1>, shuffle<firstAlone>},
    {"MoveScalar", always, shuffle<firstOfSecond>},
    {"Permute", always, withImmediate<shuffle<permuted>>},
    {"Permute2x128", always, withImmediate<shuffle<permutedBlocks>>},
    {"Permute2x64", always, withImmediate<shuffle<permuted>>},
    {"Permute4x32", always, withImmediate<shuffle<permuted>>},
    {"Permute4x64", always, withImmediate<shuffle<permutedAcross>>},
    instruction("PermuteVar", "vpermilvar.*"),
    instruction("PermuteVar8x32", "perm{d,ps}"),
    {"ShiftLeftLogical128BitLane", always, shiftBytes<shiftedLeft>},
    {"ShiftRightLogical128BitLane", always, shiftBytes<shiftedRight>},
    {"Shuffle", takes<3>, withImmediate<shuffle<permutedFromBoth>>},
    {"Shuffle", endsInScalar, withImmediate<shuffle<permuted>>},
    instruction("Shuffle", "pshuf.b*"),
    {"Shuffle2x128", always, withImmediate<shuffle<chosenBlocks>, 3>},
    {"Shuffle4x128", always, withImmediate<shuffle<chosenBlocks>>},
    {"ShuffleHigh", always, withImmediate<shuffle<permutedHigh>>},
    {"ShuffleLow", always, withImmediate<shuffle<permutedLow>>},
    {"UnpackHigh", always, shuffle<highPairs>},
    {"UnpackLow", always, shuffle<lowPairs>},

    {"ConvertScalarToVector128Int32", always, intoLowestLane},
    {"ConvertScalarToVector128Int64", always, intoLowestLane},
    {"ConvertScalarToVector128UInt32", always, intoLowestLane},
    {"ConvertScalarToVector128UInt64", always, intoLowestLane},
    {"ConvertToInt32", onIntegers, lowestLane},
    {"ConvertToInt64", onIntegers, lowestLane},
    {"ConvertToUInt32", onIntegers, lowestLane},
    {"ConvertToUInt64", onIntegers, lowestLane},
    {"ConvertToVector128Double", always, widen},
    {"ConvertToVector128Int16", onIntegers, widen},
    {"ConvertToVector128Int32", onIntegers, widen},
    {"ConvertToVector128Int64", onIntegers, widen},
    {"ConvertToVector128Single", onIntegers, widen},
    {"ConvertToVector256Double", always, widen},
    {"ConvertToVector256Int16", onIntegers, widen},
    {"ConvertToVector256Int32", onIntegers, widen},
    {"ConvertToVector256Int64", onIntegers, widen},
    {"ConvertToVector256Single", onIntegers, widen},

    instruction("GatherMaskVector128", "gather.*", gather),
    instruction("GatherMaskVector256", "gather.*", gather),
    instruction("GatherVector128", "gather.*", gather),
    instruction("GatherVector256", "gather.*", gather),
    {"LoadAlignedVector128", always, load},
    {"LoadAlignedVector128NonTemporal", always, load},
    {"LoadAlignedVector256", always, load},
    {"LoadAlignedVector256NonTemporal", always, load},
    {"LoadAlignedVector512", always, load},
    {"LoadAlignedVector512NonTemporal", always, load},
    {"LoadDquVector128", always, load},
    {"LoadDquVector256", always, load},
    {"LoadVector128", always, load},
    {"LoadVector256", always, load},
    {"LoadVector512", always, load},
    {"LoadAndDuplicateToVector128", always, loadAndShuffle<first>},
    {"LoadHigh", always, loadAndShuffle<intoHighHalf>, 8},
    {"LoadLow", always, loadAndShuffle<intoLowHalf>, 8},
    {"LoadScalarVector128", always, loadAndShuffle<firstAlone>},
    instruction("MaskLoad", "maskload.*"),
    instruction("MaskMove", "maskmov.dqu"),
    instruction("MaskStore", "maskstore.*"),
    {"Store", always, store},
    {"StoreAligned", always, store},
    {"StoreAlignedNonTemporal", always, storeAroundCache},
    {"StoreHigh", always, storeHalf, 1},
    {"StoreLow", always, storeHalf, 0},
    {"StoreNonTemporal", always, storeAroundCache},
    {"StoreScalar", always, storeLowestLane},

    {"Prefetch0", always, prefetch, 3},
    {"Prefetch1", always, prefetch, 2},
    {"Prefetch2", always, prefetch, 1},
    {"PrefetchNonTemporal", always, prefetch, 0},
    instruction("LoadFence", "lfence"),
    instruction("MemoryFence", "mfence"),
    instruction("StoreFence", "sfence"),
};

} // namespace

std::span<const IntrinsicRule> x86MoveRules() { return rules; }

} // namespace monocc

// A struct as a C calling convention sees it: a list of numbers and pointers.
#pragma once

#include "frontend/types/type.h"

namespace monocc {

struct Scalar {
  uint32_t offset;
  Type *type;
};

/// The scalars of a value, at any depth. Those of a union overlap.
std::vector<Scalar> scalarsOf(Type *type);

/// How many times a struct's fields repeat. A lone field that divides its struct is an inline array or a fixed buffer.
uint32_t impliedCount(Type *type, uint32_t size, uint32_t firstOffset, uint32_t firstSize);

/// Reals of one type that fill a struct, which several C conventions pass in a register each. `count` is 0 for any
/// other struct.
struct HomogeneousReals {
  Type *type = nullptr;
  uint32_t count = 0;
};
/// The scalars and the size are those that C sees.
HomogeneousReals findHomogeneousReals(Type *type, std::span<const Scalar> scalars, uint32_t size);

/// AAPCS64 passes up to so many of them, or of vectors, in registers (5.9.5).
constexpr uint32_t maxHomogeneousCount = 4;

/// The System V AMD64 ABI passes a struct of up to two eightbytes in registers (3.2.3).
constexpr uint32_t maxEightbytesSize = 16;

/// For each eightbyte of such a struct, whether its class is SSE and not INTEGER. Nothing means the class MEMORY.
std::optional<std::vector<bool>> findRealEightbytes(std::span<const Scalar> scalars, uint32_t size);

} // namespace monocc

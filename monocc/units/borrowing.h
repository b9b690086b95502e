// Escape analysis across calls. A method *borrows* an argument if nothing refers to the object, through that argument,
// once it has returned. Its caller may then have the object on the stack.
#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

class BorrowAnalysis {
public:
  explicit BorrowAnalysis(BodyProvider &provider) : provider(provider) {}

  /// A bit for each parameter of its flattened signature that the method borrows.
  uint32_t borrowedBy(Method *method);

private:
  enum class Fate : uint8_t { Borrowed, Returned, Escapes };
  class Flow;

  Fate fateOf(Method *method, uint32_t parameter, unsigned depth);

  BodyProvider &provider;
  /// The depth is part of the key, so that no answer depends on what was asked before.
  boost::unordered_flat_map<std::tuple<Method *, uint32_t, unsigned>, Fate> known;
};

} // namespace monocc

// Escape analysis across calls. A method *borrows* an argument if nothing refers to the object, through that argument,
// once it has returned. Its caller may then have the object on the stack.
#pragma once

#include "frontend/import/body_provider.h"

namespace monocc {

/// A method, with a bit for each parameter of its flattened signature.
struct Borrower {
  Method *method;
  uint32_t borrowed = 0;
  /// Of those, the delegates that it does nothing with but call. Only their own methods get their targets.
  uint32_t invoked = 0;
};

class BorrowAnalysis {
public:
  explicit BorrowAnalysis(BodyProvider &provider) : provider(provider) {}

  Borrower analyze(Method *method);

private:
  /// From the best to the worst. An object that is `Unread` may be tested, and called if it is a delegate.
  enum class Fate : uint8_t { Unread, Borrowed, Returned, Escapes };
  class Flow;

  Fate fateOf(Method *method, uint32_t parameter, unsigned depth);

  BodyProvider &provider;
  /// The depth is part of the key, so that no answer depends on what was asked before.
  boost::unordered_flat_map<std::tuple<Method *, uint32_t, unsigned>, Fate> known;
};

} // namespace monocc

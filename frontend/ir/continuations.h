// A *continuation* is a method that takes over another's locals, and does the rest of its work from one of its blocks.
// Quick code calls one from a loop that runs long: that is on-stack replacement, and it is a *loop entry*. Optimised
// code calls one in place of a path that its profile never took: that is a *side entry*.
#pragma once

#include "frontend/ir/function.h"

#include <boost/dynamic_bitset.hpp>

namespace monocc::ir {

/// Where control can go from the block, by a branch or by an exception.
std::vector<BlockId> successorsOf(const Function &body, const Block &block);

/// For each block, whether a continuation can start there.
std::vector<bool> enterableBlocks(const Function &body);

/// The heads of the loops that can have an entry, in the order of their numbers.
std::vector<BlockId> enterableLoops(const Function &body);

/// The record that is a continuation's one argument.
struct Handover {
  struct Item {
    uint32_t local, offset;
  };

  std::vector<Item> items;
  uint32_t size = 0;
};

/// Which locals a method's continuations need.
class Handovers {
public:
  explicit Handovers(const Function &body);

  Handover at(BlockId block) const;
  /// Whether the local's address may have been kept. It then stays in its frame, and the record has only that address.
  bool isExposed(uint32_t local) const { return exposed[local]; }

private:
  bool isLiveInHandlers(const Block &block, uint32_t local) const;

  const Function &body;
  std::vector<bool> exposed;
  std::vector<boost::dynamic_bitset<>> liveAtStart; ///< By block.
};

/// From the body of its method.
Draft continuationBody(const Function &body, Method *continuation);

} // namespace monocc::ir

#pragma once

#include "frontend/import/emitter.h"
#include "frontend/metadata/method_body.h"

#include <set>

namespace monocc {

/// Maps a method's IL blocks and exception regions onto IR blocks, as the importer finds them reachable.
///
/// Values that are on the stack between blocks go through locals. A block is imported with what its predecessors so
/// far agree on, such as a constant. If a later predecessor disagrees, the import starts again, knowing less.
class ControlFlow {
public:
  /// What one attempt leaves to the next.
  struct RetryState {
    /// The blocks whose predecessors disagreed, by offset, with the kinds of their stacks. Nothing more may be assumed
    /// of those.
    std::map<uint32_t, std::vector<ir::Kind>> stacks;
    /// Of the work that can grow faster than the IL does: attempts, and values that branches carry.
    size_t steps = 0;
  };
  struct Retry {};

  ControlFlow(Emitter &emit, const MethodBody &body, RetryState &retries);

  /// Makes the current block go on to the IL at the offset with the stack, and gives the block to branch to.
  ir::BlockId edge(uint32_t offset, Values stack);
  bool startsBlock(uint32_t offset) const { return blocks.contains(offset); }

  /// Starts the next reachable block, fills the stack, and gives the index of its first instruction.
  std::optional<size_t> startNextBlock(std::vector<Value> &stack);

  // These end the current block, for the instruction at `offset`.
  void leave(uint32_t offset, uint32_t target);
  void endFinally(uint32_t offset);
  void endFilter(Value verdict);
  void rethrow(uint32_t offset);

  /// Guards the whole method with a cleanup that `release` emits.
  void guardMethod(const std::function<void()> &release);
  bool isGuarded(uint32_t offset) const;
  void finish();

private:
  struct Slot {
    uint32_t local;
    Value known;
    bool isConstant;
  };
  struct IlBlock {
    size_t firstInstruction;
    std::optional<ir::BlockId> block = {};
    std::vector<Slot> stack = {};
    bool isImported = false;
  };
  /// A CIL clause whose `try` has been reached.
  struct Region {
    ir::ClauseId clause = ir::noClause;
    uint32_t local = 0; ///< The caught exception, or which continuation a finally goes on to.
    ir::BlockId exit = 0;
    std::vector<ir::BlockId> continuations;
  };

  void spend(size_t steps);
  IlBlock &blockAt(uint32_t offset);
  void open(IlBlock &block, uint32_t offset, Values stack);
  void merge(IlBlock &block, uint32_t offset, Values stack);
  ir::ClauseId guardOf(uint32_t start, uint32_t end, size_t firstClause);
  ir::ClauseId activate(size_t index);
  ir::BlockId handlerEntry(size_t index, uint32_t offset, ir::ClauseId filter);
  size_t enclosingHandler(uint32_t offset, bool isCleanup) const;

  Emitter &emit;
  const MethodBody &body;
  RetryState &retries;
  std::map<uint32_t, IlBlock> blocks;
  std::set<uint32_t> pending;
  std::vector<Region> regions;
  ir::ClauseId outermost = ir::noClause;
  unsigned activationDepth = 0;
};

} // namespace monocc

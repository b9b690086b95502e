#include "monocc/facts/side_exits.h"

#include "frontend/ir/continuations.h"
#include "monocc/facts/profile.h"

#include <unordered_set>

namespace monocc {
namespace {

/// What an exit costs to compile, in the instructions that it must replace to be worth that.
constexpr size_t costOfExit = 12, costOfLocal = 2;

/// Whether so many instructions that never ran follow from the block.
bool leadsToColdCode(const ir::Function &body, const std::vector<bool> &ran, ir::BlockId start, size_t wanted) {
  std::unordered_set<ir::BlockId> seen{start};
  size_t size = 0;
  for (std::vector<ir::BlockId> pending{start}; !pending.empty() && size < wanted;) {
    const ir::Block &block = body.blocks[pending.back()];
    pending.pop_back();
    size += block.instructions.size();
    for (ir::BlockId target : body.terminatorOf(block).targets)
      if (!ran[target] && seen.insert(target).second)
        pending.push_back(target);
  }
  return size >= wanted;
}

} // namespace

SideExits::SideExits(const ir::Function &body, std::span<const uint64_t> counts) {
  // Under a continuation, the frame that a tail call should give up would stay.
  if (counts.empty() || body.hasTailCall())
    return;
  std::vector<bool> ran = blocksThatRan(body, counts), isEnterable = ir::enterableBlocks(body);
  ir::Handovers handovers(body);

  isKept.resize(body.blocks.size());
  std::vector<bool> isSeen(body.blocks.size());
  for (std::vector<ir::BlockId> pending{0}; !pending.empty();) {
    ir::BlockId id = pending.back();
    pending.pop_back();
    if (isSeen[id])
      continue;
    isSeen[id] = true;
    isKept[id] = ran[id] || !isEnterable[id] ||
                 !leadsToColdCode(body, ran, id, costOfExit + costOfLocal * handovers.at(id).items.size());
    if (isKept[id])
      std::ranges::copy(ir::successorsOf(body, body.blocks[id]), std::back_inserter(pending));
    else
      exits.push_back(id);
  }
}

} // namespace monocc

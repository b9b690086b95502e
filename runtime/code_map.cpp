#include "runtime/code_map.h"

#include <algorithm>
#include <span>
#include <unwind.h>
#include <vector>

namespace monocc::runtime {
namespace {

std::vector<const CodeRegion *> &regions() {
  // Never destroyed: other threads may still throw while the process exits.
  static auto *all = new std::vector<const CodeRegion *>;
  return *all;
}

template <class Entry> const char *follow(const Entry &entry, int32_t distance) {
  return reinterpret_cast<const char *>(&entry) + distance;
}

uint32_t framesOffsetAt(const CodeRegion &region, const char *returnAddress) {
  for (const CallEntry &entry : std::span(region.firstCall, region.callLimit.load()))
    if (follow(entry, entry.returnAddress) == returnAddress)
      return entry.framesOffset;
  return 0;
}

} // namespace

void addCodeRegion(const CodeRegion &region) { regions().push_back(&region); }

bool isManagedCode(uintptr_t address) {
  return std::ranges::any_of(regions(), [&](const CodeRegion *region) {
    return address >= reinterpret_cast<uintptr_t>(region->begin) && address < reinterpret_cast<uintptr_t>(region->end);
  });
}

/// The text of a MethodEntry for the frames at a return address. It is empty if stack traces leave them out.
extern "C" const char *monocc_frames_at(char *returnAddress) {
  const void *code = _Unwind_FindEnclosingFunction(returnAddress);
  for (const CodeRegion *region : regions())
    for (const MethodEntry &entry : std::span(region->firstMethod, region->methodLimit.load()))
      if (follow(entry, entry.code) == code)
        return follow(entry, entry.frames) + framesOffsetAt(*region, returnAddress);
  return "";
}

} // namespace monocc::runtime

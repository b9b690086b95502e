#include "runtime/unwind/code_map.h"

#include <algorithm>
#include <unwind.h>

namespace monocc::runtime {
namespace {

const char *follow(const TraceEntry &entry, int32_t distance) {
  return reinterpret_cast<const char *>(&entry) + distance;
}

/// An object's entries are in the order of its code, and a linker keeps the objects' order in every section.
const char *framesOf(std::span<const TraceEntry> entries, const void *code) {
  auto codeOf = [](const TraceEntry &entry) -> const void * { return follow(entry, entry.code); };
  auto found = std::ranges::lower_bound(entries, code, {}, codeOf);
  return found != entries.end() && codeOf(*found) == code ? follow(*found, found->frames) : nullptr;
}

} // namespace

const char *findFrames(std::span<const TraceEntry> methods, std::span<const TraceEntry> calls,
                       const char *returnAddress) {
  const char *frames = framesOf(calls, returnAddress);
  if (!frames)
    frames = framesOf(methods, _Unwind_FindEnclosingFunction(const_cast<char *>(returnAddress)));
  return frames ? frames : "";
}

} // namespace monocc::runtime

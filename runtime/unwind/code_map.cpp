#include "runtime/unwind/code_map.h"

#include <algorithm>
#include <unwind.h>

namespace monocc::runtime {
namespace {

const char *follow(const TraceEntry &entry, int32_t distance) {
  return reinterpret_cast<const char *>(&entry) + distance;
}

/// An object's entries are in the order of its code, and a linker keeps the objects' order in every section.
Frames framesOf(std::span<const TraceEntry> entries, const void *code) {
  auto codeOf = [](const TraceEntry &entry) -> const void * { return follow(entry, entry.code); };
  return std::ranges::equal_range(entries, code, {}, codeOf);
}

} // namespace

Frames findFrames(std::span<const TraceEntry> methods, std::span<const TraceEntry> calls, const char *returnAddress) {
  Frames frames = framesOf(calls, returnAddress);
  if (frames.empty())
    frames = framesOf(methods, _Unwind_FindEnclosingFunction(const_cast<char *>(returnAddress)));
  return frames.empty() || *follow(frames[0], frames[0].method) == '\0' ? Frames() : frames;
}

} // namespace monocc::runtime

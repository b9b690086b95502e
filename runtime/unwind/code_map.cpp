#include "runtime/unwind/code_map.h"

#include <algorithm>
#include <unwind.h>

namespace monocc::runtime {
namespace {

template <class Entry> const char *follow(const Entry &entry, int32_t distance) {
  return reinterpret_cast<const char *>(&entry) + distance;
}

} // namespace

const char *findFrames(std::span<const MethodEntry> methods, std::span<const CallEntry> calls,
                       const char *returnAddress) {
  const void *code = _Unwind_FindEnclosingFunction(const_cast<char *>(returnAddress));
  auto method =
      std::ranges::find_if(methods, [&](const MethodEntry &entry) { return follow(entry, entry.code) == code; });
  if (method == methods.end())
    return "";
  auto call = std::ranges::find_if(
      calls, [&](const CallEntry &entry) { return follow(entry, entry.returnAddress) == returnAddress; });
  return follow(*method, method->frames) + (call == calls.end() ? 0 : call->framesOffset);
}

} // namespace monocc::runtime

#include "runtime/unwind/code_map.h"

#include <algorithm>
#include <unwind.h>

namespace monocc::runtime {
namespace {

template <class Entry> const char *follow(const Entry &entry, int32_t distance) {
  return reinterpret_cast<const char *>(&entry) + distance;
}

/// An object's entries are in the order of its code, and a linker keeps the objects' order in every section.
template <class Entry> const Entry *find(std::span<const Entry> entries, int32_t Entry::*distance, const char *address) {
  auto addressOf = [&](const Entry &entry) { return follow(entry, entry.*distance); };
  auto found = std::ranges::lower_bound(entries, address, {}, addressOf);
  return found != entries.end() && addressOf(*found) == address ? &*found : nullptr;
}

} // namespace

const char *findFrames(std::span<const MethodEntry> methods, std::span<const CallEntry> calls,
                       const char *returnAddress) {
  const auto *code = static_cast<const char *>(_Unwind_FindEnclosingFunction(const_cast<char *>(returnAddress)));
  const MethodEntry *method = find(methods, &MethodEntry::code, code);
  if (!method)
    return "";
  const CallEntry *call = find(calls, &CallEntry::returnAddress, returnAddress);
  return follow(*method, method->frames) + (call ? call->framesOffset : 0);
}

} // namespace monocc::runtime

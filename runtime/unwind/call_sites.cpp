#include "runtime/unwind/call_sites.h"

#include "runtime/host/process.h"
#include "runtime/unwind/dwarf.h"

#include <utility>

namespace monocc::runtime {

using namespace dwarf;

namespace {

template <class Distance> const void *clauseAt(const uint8_t *typeTable, int64_t selector) {
  return *reinterpret_cast<const void *const *>(follow<Distance>(typeTable - selector * sizeof(Distance)));
}

} // namespace

CallSite::CallSite(const void *table, uintptr_t function, uintptr_t returnAddress) {
  const auto *at = static_cast<const uint8_t *>(table);
  if (!at)
    return;
  uint8_t padBaseEncoding = *at++;
  typeEncoding = *at++;
  if (typeEncoding != omitted) {
    uint64_t distance = readLeb(at);
    typeTable = at + distance;
  }
  if (padBaseEncoding != omitted || *at++ != uleb128 ||
      (typeTable && typeEncoding != indirectRelative32 && typeEncoding != indirectRelative64))
    fatal("an exception table has an unknown encoding");
  uint64_t size = readLeb(at);
  const uint8_t *actions = at + size;
  uintptr_t position = returnAddress - 1 - function;
  while (at < actions) {
    uint64_t start = readLeb(at), length = readLeb(at), padOffset = readLeb(at), firstAction = readLeb(at);
    if (position - start >= length || padOffset == 0)
      continue;
    pad = function + padOffset;
    isOnlyCleanup = firstAction == 0;
    action = isOnlyCleanup ? nullptr : actions + firstAction - 1;
    return;
  }
}

bool CallSite::nextAction(Action &result) {
  result = {};
  if (!action)
    return std::exchange(isOnlyCleanup, false);
  result.selector = static_cast<int64_t>(readLeb(action, true));
  const uint8_t *link = action;
  auto distance = static_cast<int64_t>(readLeb(action, true));
  action = distance ? link + distance : nullptr;
  if (result.selector > 0)
    result.clause = typeEncoding == indirectRelative32 ? clauseAt<int32_t>(typeTable, result.selector)
                                                       : clauseAt<int64_t>(typeTable, result.selector);
  return true;
}

} // namespace monocc::runtime

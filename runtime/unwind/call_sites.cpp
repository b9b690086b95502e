#include "runtime/unwind/call_sites.h"

#include "runtime/host/process.h"

#include <cstring>
#include <utility>

namespace monocc::runtime {
namespace {

// The DWARF pointer encodings that LLVM uses in position-independent code.
constexpr uint8_t omitted = 0xFF, uleb128 = 0x01, indirectRelative32 = 0x9B, indirectRelative64 = 0x9C;

uint64_t readLeb(const uint8_t *&at, bool isSigned = false) {
  uint64_t value = 0;
  unsigned shift = 0;
  do {
    value |= static_cast<uint64_t>(*at & 0x7F) << shift;
    shift += 7;
  } while (*at++ & 0x80);
  return isSigned && (at[-1] & 0x40) ? value | ~uint64_t{0} << shift : value;
}

template <class Distance> const void *clauseAt(const uint8_t *typeTable, int64_t selector) {
  const uint8_t *entry = typeTable - selector * sizeof(Distance);
  Distance toCell = 0;
  std::memcpy(&toCell, entry, sizeof toCell);
  return *reinterpret_cast<const void *const *>(entry + toCell);
}

} // namespace

CallSite::CallSite(_Unwind_Context *frame) {
  const auto *at = static_cast<const uint8_t *>(_Unwind_GetLanguageSpecificData(frame));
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
  uintptr_t function = _Unwind_GetRegionStart(frame), position = _Unwind_GetIP(frame) - 1 - function;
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

#include "jit/link/direct_calls.h"

namespace monocc {

void DirectCalls::add(Method *method, std::span<const ObjectLinker::Call> calls) {
  const void *stub = image.addressOf(ir::Symbol::code(method));
  const char *ownEntry = image.optimizedEntryOf(stub);
  if (!ownEntry)
    return;

  for (auto [place, callee] : calls) {
    if (const char *entry = image.optimizedEntryOf(callee))
      redirectCall(image.arena.placeOf(place), entry);
    else
      waiting[callee].push_back(place);
  }
  for (const char *place : waiting[stub])
    redirectCall(image.arena.placeOf(place), ownEntry);
  waiting.erase(stub);
}

} // namespace monocc

// Questions that most programs can reach but never ask. They must not be what brings metadata into an executable, so
// they are answered only if something else has.
#include "runtime/records.h"

using monocc::runtime::TypeRecord;

extern "C" {

[[gnu::weak]] TypeRecord *monocc_mirror_derive(TypeRecord *element, uint8_t code, uint32_t rank);
[[gnu::weak]] void monocc_mirror_constraints(TypeRecord *parameter, void *answer);

TypeRecord *monocc_try_derive(TypeRecord *element, uint8_t code, uint32_t rank) {
  return monocc_mirror_derive ? monocc_mirror_derive(element, code, rank) : nullptr;
}

bool monocc_try_constraints(TypeRecord *parameter, void *answer) {
  if (!monocc_mirror_constraints)
    return false;
  monocc_mirror_constraints(parameter, answer);
  return true;
}
}

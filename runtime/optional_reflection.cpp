// Questions that most programs can reach but never ask. They must not be what brings metadata into an executable, so
// they are answered only if something else has.
#include "contract/helpers.h"

namespace monocc::reflection {
extern "C" {

[[gnu::weak]] decltype(monocc_reflect_derive) monocc_reflect_derive;
[[gnu::weak]] decltype(monocc_reflect_constraints) monocc_reflect_constraints;

TypeRecord *monocc_try_derive(TypeRecord *element, ElementType code, uint32_t rank) {
  return monocc_reflect_derive ? monocc_reflect_derive(element, code, rank) : nullptr;
}

bool monocc_try_constraints(TypeRecord *parameter, RecordList *answer) {
  if (!monocc_reflect_constraints)
    return false;
  monocc_reflect_constraints(parameter, answer);
  return true;
}
}

} // namespace monocc::reflection

#include "aot/analysis/source_position.h"

#include "frontend/types/assembly.h"

namespace monocc {

std::optional<std::string> sourcePositionOf(Method *method, uint32_t ilOffset) {
  SourceMap *map = method->role == Method::Role::Declared ? method->definition->owner.assembly.sourceMap() : nullptr;
  std::vector<SequencePoint> points =
      map ? map->pointsOf(method->definition->token.row()) : std::vector<SequencePoint>();
  if (points.empty())
    return std::nullopt;
  auto after = std::ranges::upper_bound(points.begin() + 1, points.end(), ilOffset, {}, &SequencePoint::ilOffset);
  return fmt::format("{}:{}", after[-1].file, after[-1].line);
}

} // namespace monocc

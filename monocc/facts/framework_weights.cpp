#include "monocc/facts/framework_weights.h"

#include "monocc/facts/profile.h"

namespace monocc {

/// profile/branch-weights.txt. It is part of the compiler, and so of the identity by which the cache goes.
extern const char *const frameworkProfileText;

std::span<const uint64_t> usualCountsOf(const ir::Function &body) {
  static const Profile profile = [] {
    Profile read;
    read.add(frameworkProfileText, "branch-weights.txt");
    return read;
  }();
  if (body.method->isUserCode() || body.method->role != Method::Role::Declared)
    return {};

  std::string_view name = body.method->name();
  auto [first, last] = profile.entries.equal_range(std::string(name.substr(name.rfind('.') + 1)));
  if (first == last)
    return {};
  CounterLayout layout(body);
  auto match = std::find_if(first, last, [&](const auto &entry) {
    return entry.second.shape == layout.shape && entry.second.counts.size() == layout.size;
  });
  return match == last ? std::span<const uint64_t>() : match->second.counts;
}

} // namespace monocc

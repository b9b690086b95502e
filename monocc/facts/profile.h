// Profiles count how often each method is entered, each way out of its branches is taken, and each of its indirect
// calls goes to a target. They only ever choose among correct translations, so a wrong one costs speed and nothing
// else. runtime/host/profile.cpp writes them.
#pragma once

#include "frontend/ir/function.h"

#include <filesystem>
#include <map>
#include <span>
#include <unordered_map>

namespace monocc {

/// A method's counters: one for its entry, then one for each target of each block that has several.
struct CounterLayout {
  explicit CounterLayout(const ir::Function &body);

  std::vector<uint32_t> firstOfBlock; ///< 0 for a block that has none.
  uint32_t size = 1;
  uint64_t shape = 0; ///< A hash of the body, by which stale counts are recognised.
};

/// For each block, whether the counts show that it ran. Handlers are taken not to have.
std::vector<bool> blocksThatRan(const ir::Function &body, std::span<const uint64_t> counts);

class Profile {
public:
  struct Entry {
    uint64_t shape;
    std::vector<uint64_t> counts;
    /// By the call's place among `sampledCallsOf`, and then by the link name of what it sampled.
    std::map<uint32_t, std::map<std::string, uint64_t>> calls;
  };

  /// Adds the counts of a file. `path` names it in errors.
  void add(std::string_view text, const std::string &path);

  /// By the methods' link names. Several profiles can give a name several shapes.
  std::unordered_multimap<std::string, Entry> entries;

private:
  bool addLine(std::string_view line);
};

} // namespace monocc

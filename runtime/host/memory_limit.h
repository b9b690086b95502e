#pragma once

#include <cstdint>
#include <optional>

namespace monocc::runtime {

/// The memory that the process's control group allows, in bytes, or 0 for no limit. `root` goes before /proc and /sys.
uint64_t containerMemoryLimit(const char *root = "");

/// The most that the heap may take, by .NET's rules, or 0 for no limit. `settings` are names and values in turn.
uint64_t heapLimit(const char *const *settings, uint64_t containerLimit);

uint64_t physicalMemory();

/// How many more bytes the process may map, if `ulimit -v` limits that.
std::optional<uint64_t> addressSpaceLeft();

} // namespace monocc::runtime

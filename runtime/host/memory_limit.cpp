#include "runtime/host/memory_limit.h"

#include "runtime/host/settings.h"

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <span>
#include <string_view>
#include <sys/resource.h>
#include <unistd.h>

namespace monocc::runtime {
namespace {

constexpr uint64_t smallestDefaultLimit = uint64_t{20} << 20, defaultPercent = 75;

/// As much of the file as fits, with a zero after it. Empty if it cannot be read.
std::string_view readInto(std::span<char> buffer, const char *path) {
  int file = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t size = file < 0 ? 0 : std::max<ssize_t>(read(file, buffer.data(), buffer.size() - 1), 0);
  if (file >= 0)
    close(file);
  buffer[size] = '\0';
  return {buffer.data(), static_cast<size_t>(size)};
}

/// A group is held to its ancestors' limits too. In a container the group's own folder is often the top one.
uint64_t lowestLimit(const char *root, const char *mount, std::string_view group, const char *file) {
  uint64_t lowest = UINT64_MAX;
  for (group = group == "/" ? "" : group;; group.remove_suffix(group.size() - group.rfind('/'))) {
    char path[PATH_MAX], text[32];
    std::snprintf(path, sizeof path, "%s%s%.*s/%s", root, mount, static_cast<int>(group.size()), group.data(), file);
    readInto(text, path);
    if (uint64_t limit = std::strtoull(text, nullptr, 10))
      lowest = std::min(lowest, limit);
    if (group.find('/') == std::string_view::npos)
      return lowest;
  }
}

} // namespace

uint64_t physicalMemory() { return static_cast<uint64_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

std::optional<uint64_t> addressSpaceLeft() {
  rlimit limit{};
  if (getrlimit(RLIMIT_AS, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
    return std::nullopt;
  char text[32];
  readInto(text, "/proc/self/statm");
  uint64_t mapped = std::strtoull(text, nullptr, 10) * sysconf(_SC_PAGESIZE);
  return limit.rlim_cur - std::min<uint64_t>(mapped, limit.rlim_cur);
}

uint64_t containerMemoryLimit(const char *root) {
  char path[PATH_MAX], text[4096];
  std::snprintf(path, sizeof path, "%s/proc/self/cgroup", root);
  std::string_view groups = readInto(text, path);
  auto restOfLine = [&](size_t start) {
    std::string_view rest = groups;
    rest.remove_prefix(start);
    rest.remove_suffix(rest.size() - std::min(rest.find('\n'), rest.size()));
    return rest;
  };
  constexpr std::string_view version1 = ":memory:", version2 = "0::";
  uint64_t limit = UINT64_MAX;
  if (size_t at = groups.find(version1); at != std::string_view::npos)
    limit = lowestLimit(root, "/sys/fs/cgroup/memory", restOfLine(at + version1.size()), "memory.limit_in_bytes");
  else if (at = groups.find(version2); at != std::string_view::npos)
    limit = lowestLimit(root, "/sys/fs/cgroup", restOfLine(at + version2.size()), "memory.max");
  return limit < physicalMemory() ? limit : 0;
}

uint64_t heapLimit(const char *const *settings, uint64_t containerLimit) {
  if (uint64_t bytes = numericSetting(settings, "GCHeapHardLimit", "System.GC.HeapHardLimit"))
    return bytes;
  uint64_t percent = numericSetting(settings, "GCHeapHardLimitPercent", "System.GC.HeapHardLimitPercent");
  if (percent > 0 && percent < 100)
    return (containerLimit ? containerLimit : physicalMemory()) * percent / 100;
  return containerLimit ? std::max(containerLimit * defaultPercent / 100, smallestDefaultLimit) : 0;
}

} // namespace monocc::runtime

#include "contract/profile_format.h"
#include "runtime/host/process.h"

#include <cerrno>
#include <cinttypes>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <span>
#include <unistd.h>

// The linker defines these only if some code is instrumented.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const uint64_t __start_monocc_profile[];
extern "C" [[gnu::weak, gnu::visibility("hidden")]] const uint64_t __stop_monocc_profile[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc::runtime {
namespace {

bool writeRecords(const char *path, std::span<const uint64_t> words) {
  std::FILE *file = std::fopen(path, "we");
  if (!file)
    return false;
  std::fprintf(file, "%s %u\n", profileFormat, profileVersion);
  while (!words.empty()) {
    const auto *record = reinterpret_cast<const ProfileRecord *>(words.data());
    std::span counts = words.subspan(sizeof *record / sizeof(uint64_t), record->counterCount);
    words = {counts.end(), words.end()};
    if (counts.front() == 0)
      continue;
    std::fprintf(file, "%016" PRIx64, record->shape);
    for (uint64_t count : counts)
      std::fprintf(file, " %" PRIu64, count);
    std::fprintf(file, "\t%s\n", record->name);
  }
  std::fprintf(file, "%s\n", profileEnd);
  bool failed = std::ferror(file);
  return std::fclose(file) == 0 && !failed;
}

[[gnu::destructor]] void writeProfile() {
  std::span words(&__start_monocc_profile[0], &__stop_monocc_profile[0]);
  if (words.empty())
    return;
  char usual[PATH_MAX], partial[2 * PATH_MAX];
  std::snprintf(usual, sizeof usual, "%s.profile", program_invocation_short_name);
  const char *setting = std::getenv("MONOCC_PROFILE"), *path = setting && *setting ? setting : usual;
  std::snprintf(partial, sizeof partial, "%s.%d", path, getpid());
  if (writeRecords(partial, words) && std::rename(partial, path) == 0)
    return;
  report({path, ": cannot write the profile: ", std::strerror(errno), "\n"});
  unlink(partial);
}

} // namespace
} // namespace monocc::runtime

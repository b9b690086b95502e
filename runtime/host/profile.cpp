#include "contract/profile_format.h"
#include "runtime/host/process.h"

#include <algorithm>
#include <atomic>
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
extern "C" [[gnu::weak, gnu::visibility("hidden")]] monocc::runtime::SampledName monocc_sampled_names[];
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

namespace monocc::runtime {
namespace {

/// Threads share samples without a lock. They may lose each other's counts, but never tear a word.
template <class T> T peek(const T &word) {
  return std::atomic_ref(const_cast<T &>(word)).load(std::memory_order_relaxed);
}
template <class T> void poke(T &word, T value) { std::atomic_ref(word).store(value, std::memory_order_relaxed); }

/// By their values.
std::span<const SampledName> sortedNames() {
  SampledName *names = monocc_sampled_names, *end = names;
  while (end && end->name)
    ++end;
  std::ranges::sort(names, end, {}, &SampledName::value);
  return {names, end};
}

void writeSamples(std::FILE *file, const ProfileRecord &record, const CallSamples *calls,
                  std::span<const SampledName> names) {
  auto writeLine = [&](uint64_t call, uint64_t count, const char *name) {
    if (count > 0)
      std::fprintf(file, "%016" PRIx64 " %" PRIu64 "\t%s\t%" PRIu64 "\t%s\n", record.shape, count, record.name, call,
                   name);
  };
  for (uint64_t call = 0; call < record.callCount; ++call) {
    writeLine(call, peek(calls[call].total), profileAllTargets);
    for (const CallSamples::Entry &entry : calls[call].entries)
      if (auto named = std::ranges::equal_range(names, peek(entry.value), {}, &SampledName::value))
        writeLine(call, peek(entry.count), named.front().name);
  }
}

bool writeRecords(const char *path, std::span<const uint64_t> words) {
  std::FILE *file = std::fopen(path, "we");
  if (!file)
    return false;
  std::fprintf(file, "%s %u\n", profileFormat, profileVersion);
  std::span<const SampledName> names = sortedNames();
  while (!words.empty()) {
    const auto *record = reinterpret_cast<const ProfileRecord *>(words.data());
    std::span counts = words.subspan(sizeof *record / sizeof(uint64_t), record->counterCount);
    const auto *calls = reinterpret_cast<const CallSamples *>(counts.data() + counts.size());
    words = {reinterpret_cast<const uint64_t *>(calls + record->callCount), words.data() + words.size()};
    if (counts.front() == 0)
      continue;
    std::fprintf(file, "%016" PRIx64, record->shape);
    for (uint64_t count : counts)
      std::fprintf(file, " %" PRIu64, count);
    std::fprintf(file, "\t%s\n", record->name);
    writeSamples(file, *record, calls, names);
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

/// A value that finds no free entry wears down the rarest, so only common ones stay.
extern "C" void monocc_sample_call(CallSamples *samples, const void *value) {
  poke(samples->total, peek(samples->total) + 1);
  auto &entries = samples->entries;
  auto *entry = std::ranges::find(entries, value, [](auto &known) { return peek(known.value); });
  if (entry != entries.end())
    return poke(entry->count, peek(entry->count) + 1);

  entry = std::ranges::min_element(entries, {}, [](auto &known) { return peek(known.count); });
  if (uint64_t count = peek(entry->count); count > 1)
    return poke(entry->count, count - 1);
  poke(entry->value, value);
  poke(entry->count, uint64_t{1});
}

} // namespace monocc::runtime

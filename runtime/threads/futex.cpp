// The one blocking primitive. runtime/managed builds monitors, wait handles and sleeping on it.
#include "contract/helpers.h"

#include <cerrno>
#include <cstdint>
#include <ctime>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

extern "C" {

/// Blocks while the word has the value, for at most the time unless that is negative. It may return early.
void monocc_futex_wait(int32_t *word, int32_t value, int64_t nanoseconds) {
  constexpr int64_t second = 1'000'000'000;
  timespec timeout{nanoseconds / second, nanoseconds % second};
  int savedError = errno;
  syscall(SYS_futex, word, FUTEX_WAIT_PRIVATE, value, nanoseconds < 0 ? nullptr : &timeout);
  errno = savedError;
}

void monocc_futex_wake(int32_t *word, int32_t count) { syscall(SYS_futex, word, FUTEX_WAKE_PRIVATE, count); }

int64_t monocc_monotonic_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}
}

// What the C++ library and LLVM ask of a glibc later than 2.27, made from what that one has. Each is private to the
// program or the library that it is linked into.
#include <atomic>
#include <chrono>
#include <cstdint>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <malloc.h>
#include <pthread.h>
#include <span>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)
extern "C" {

/// Zero is always safe: it asks for atomic reference counts.
char __libc_single_threaded = 0;

pid_t gettid() noexcept { return static_cast<pid_t>(syscall(SYS_gettid)); }

uint32_t arc4random() noexcept {
  uint32_t bits = 0;
  if (getentropy(&bits, sizeof bits) != 0)
    std::abort();
  return bits;
}

// On both processors the kernel's structure is the C library's.
static int statAt(int folder, const char *path, void *status, int flags) {
  return static_cast<int>(syscall(SYS_newfstatat, folder, path, status, flags));
}

int stat(const char *path, struct stat *status) noexcept { return statAt(AT_FDCWD, path, status, 0); }
int lstat(const char *path, struct stat *status) noexcept {
  return statAt(AT_FDCWD, path, status, AT_SYMLINK_NOFOLLOW);
}
int fstat(int file, struct stat *status) noexcept { return statAt(file, "", status, AT_EMPTY_PATH); }
int fstat64(int file, struct stat64 *status) noexcept { return statAt(file, "", status, AT_EMPTY_PATH); }

/// The older function knows only the wall clock, so setting that changes the length of a wait.
int pthread_cond_clockwait(pthread_cond_t *condition, pthread_mutex_t *mutex, clockid_t clock, const timespec *end) {
  using namespace std::chrono;
  auto durationOf = [](const timespec &time) { return seconds(time.tv_sec) + nanoseconds(time.tv_nsec); };
  timespec now{};
  clock_gettime(clock, &now);
  nanoseconds deadline = durationOf(*end) - durationOf(now);
  clock_gettime(CLOCK_REALTIME, &now);
  deadline += durationOf(now);
  timespec wallEnd{deadline / 1s, (deadline % 1s).count()};
  return pthread_cond_timedwait(condition, mutex, &wallEnd);
}

#if __GLIBC_PREREQ(2, 33)
/// LLVM reads only the bytes in use.
struct mallinfo2 mallinfo2() noexcept {
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
  return {.uordblks = static_cast<unsigned>(mallinfo().uordblks)};
}
#endif

#if __GLIBC_PREREQ(2, 35)
/// The unwinder calls this for each frame, and needs only the tables' address. Finding that by a search takes a lock.
static int searchLoadedObjects(void *address, dl_find_object *result) {
  auto visit = [](dl_phdr_info *object, size_t, void *state) -> int {
    auto *found = static_cast<dl_find_object *>(state);
    uintptr_t offset = reinterpret_cast<uintptr_t>(found->dlfo_map_start) - object->dlpi_addr;
    bool holdsAddress = false;
    found->dlfo_eh_frame = nullptr;
    for (const Elf64_Phdr &segment : std::span(object->dlpi_phdr, object->dlpi_phnum)) {
      holdsAddress |= segment.p_type == PT_LOAD && offset - segment.p_vaddr < segment.p_memsz;
      if (segment.p_type == PT_GNU_EH_FRAME)
        found->dlfo_eh_frame = reinterpret_cast<void *>(object->dlpi_addr + segment.p_vaddr);
    }
    return holdsAddress;
  };
  *result = {.dlfo_map_start = address};
  return dl_iterate_phdr(visit, result) ? 0 : -1;
}

int _dl_find_object(void *address, dl_find_object *result) noexcept {
  using Finder = decltype(&searchLoadedObjects);
  static constinit std::atomic<Finder> finder = nullptr;
  if (!finder) {
    void *own = dlvsym(RTLD_DEFAULT, "_dl_find_object", "GLIBC_2.35");
    finder = own ? reinterpret_cast<Finder>(own) : searchLoadedObjects;
  }
  return finder.load()(address, result);
}
#endif

// From 2.38 the headers rename these, to versions that also read a prefix of "0b".
long oldStrtol(const char *, char **, int) asm("strtol");
unsigned long oldStrtoul(const char *, char **, int) asm("strtoul");

long __isoc23_strtol(const char *text, char **end, int base) { return oldStrtol(text, end, base); }
long long __isoc23_strtoll(const char *text, char **end, int base) { return oldStrtol(text, end, base); }
unsigned long __isoc23_strtoul(const char *text, char **end, int base) { return oldStrtoul(text, end, base); }
unsigned long long __isoc23_strtoull(const char *text, char **end, int base) { return oldStrtoul(text, end, base); }
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming,
// readability-inconsistent-declaration-parameter-name)

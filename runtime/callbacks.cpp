// A C function for each delegate that C may call. A trampoline is two instructions in a page of code that never
// changes, and finds its data at the same place in the next page.
#include <cstdint>
#include <cstring>
#include <mutex>
#include <sys/mman.h>
#include <utility>

namespace monocc::runtime {
namespace {

constexpr size_t pageSize = 4096;

struct Trampoline {
  void *handle;
  void *entry;
  void (*enter)();
  Trampoline *next; ///< The next free one; in the first of a page, which is never used, the first of the next page.
};

std::mutex poolLock;
Trampoline *unused, *pages;

char *codeOf(Trampoline *trampoline) { return reinterpret_cast<char *>(trampoline) - pageSize; }
Trampoline *dataOf(char *code) { return reinterpret_cast<Trampoline *>(code + pageSize); }

} // namespace

extern "C" {

// NOLINTBEGIN(readability-identifier-naming): the assembly below names it.
[[gnu::used, gnu::visibility("hidden"),
  gnu::tls_model("initial-exec")]] thread_local Trampoline *monocc_entered_callback;
// NOLINTEND(readability-identifier-naming)

/// With the trampoline's data in r11. It leaves every argument as it is.
[[gnu::naked, gnu::visibility("hidden")]] void monocc_enter_callback() {
  asm(R"(
    mov monocc_entered_callback@gottpoff(%rip), %r10
    mov %r11, %fs:(%r10)
    jmp *8(%r11)
  )");
}

/// Null if there is no memory.
void *monocc_callback_new(void *handle, void *entry) {
  constexpr uint8_t instructions[] = {0x4C, 0x8D, 0x1D, 0xF9, 0x0F, 0, 0, // lea 4096-7(%rip), %r11
                                      0x41, 0xFF, 0x63, 0x10};            // jmp *16(%r11)
  std::scoped_lock lock(poolLock);
  if (!unused) {
    auto *code =
        static_cast<char *>(mmap(nullptr, 2 * pageSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (code == MAP_FAILED)
      return nullptr;
    for (size_t offset = 0; offset < pageSize; offset += sizeof(Trampoline))
      std::memcpy(code + offset, instructions, sizeof instructions);
    if (mprotect(code, pageSize, PROT_READ | PROT_EXEC) != 0)
      return nullptr;
    dataOf(code)->next = std::exchange(pages, dataOf(code));
    for (size_t offset = sizeof(Trampoline); offset < pageSize; offset += sizeof(Trampoline))
      dataOf(code + offset)->next = std::exchange(unused, dataOf(code + offset));
  }
  Trampoline *trampoline = std::exchange(unused, unused->next);
  *trampoline = {handle, entry, monocc_enter_callback};
  return codeOf(trampoline);
}

void monocc_callback_free(char *code) {
  std::scoped_lock lock(poolLock);
  dataOf(code)->handle = nullptr;
  dataOf(code)->next = std::exchange(unused, dataOf(code));
}

/// Null if the code is not a trampoline.
void *monocc_callback_handle(char *code) {
  std::scoped_lock lock(poolLock);
  for (Trampoline *page = pages; page; page = page->next)
    if (reinterpret_cast<uintptr_t>(code) - reinterpret_cast<uintptr_t>(codeOf(page)) < pageSize)
      return dataOf(code)->handle;
  return nullptr;
}

void *monocc_callback_current() { return monocc_entered_callback->handle; }
}

} // namespace monocc::runtime

// A C function for each delegate that C may call. A trampoline is two instructions in a page of code that never
// changes, and finds its data at the same place in the next page.
#include "runtime/arch/processor.h"

#include <mutex>
#include <sys/mman.h>
#include <utility>

namespace monocc::runtime {
namespace {

std::mutex poolLock;
Trampoline *unused, *pages;

char *codeOf(Trampoline *trampoline) { return reinterpret_cast<char *>(trampoline) - trampolinePageSize; }
Trampoline *dataOf(void *code) {
  return reinterpret_cast<Trampoline *>(static_cast<char *>(code) + trampolinePageSize);
}

} // namespace

extern "C" {

/// Null if there is no memory.
void *monocc_callback_new(void *handle, void *entry) {
  std::scoped_lock lock(poolLock);
  if (!unused) {
    auto *code = static_cast<char *>(
        mmap(nullptr, 2 * trampolinePageSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
    if (code == MAP_FAILED)
      return nullptr;
    for (size_t offset = 0; offset < trampolinePageSize; offset += sizeof(Trampoline))
      writeTrampoline(code + offset);
    __builtin___clear_cache(code, code + trampolinePageSize);
    if (mprotect(code, trampolinePageSize, PROT_READ | PROT_EXEC) != 0)
      return nullptr;
    dataOf(code)->next = std::exchange(pages, dataOf(code));
    for (size_t offset = sizeof(Trampoline); offset < trampolinePageSize; offset += sizeof(Trampoline))
      dataOf(code + offset)->next = std::exchange(unused, dataOf(code + offset));
  }
  Trampoline *trampoline = std::exchange(unused, unused->next);
  *trampoline = {handle, entry, trampolineRoutine()};
  return codeOf(trampoline);
}

void monocc_callback_free(void *code) {
  std::scoped_lock lock(poolLock);
  dataOf(code)->handle = nullptr;
  dataOf(code)->next = std::exchange(unused, dataOf(code));
}

/// Null if the code is not a trampoline.
void *monocc_callback_handle(void *code) {
  std::scoped_lock lock(poolLock);
  for (Trampoline *page = pages; page; page = page->next)
    if (reinterpret_cast<uintptr_t>(code) - reinterpret_cast<uintptr_t>(codeOf(page)) < trampolinePageSize)
      return dataOf(code)->handle;
  return nullptr;
}

void *monocc_callback_current() { return enteredTrampoline().handle; }
}

} // namespace monocc::runtime

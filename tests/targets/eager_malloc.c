// Preloaded, this gives the block that was freed last to the next request of its size. Whatever still knows an
// object by an address that has been freed then meets another one there.
#include <malloc.h>

// NOLINTBEGIN(bugprone-reserved-identifier): glibc's names for its own allocator.
void *__libc_malloc(size_t size);
void __libc_free(void *block);
// NOLINTEND(bugprone-reserved-identifier)

enum { granule = 16, header = 8, classes = 512 };
static _Thread_local void *freed[classes];

void *malloc(size_t size) {
  size_t sizeClass = (size + header + granule - 1) / granule;
  void *block = sizeClass < classes ? freed[sizeClass] : NULL;
  if (!block)
    return __libc_malloc(size);
  freed[sizeClass] = *(void **)block;
  return block;
}

void free(void *block) {
  size_t sizeClass = (malloc_usable_size(block) + header) / granule;
  if (!block || sizeClass >= classes) {
    __libc_free(block);
    return;
  }
  *(void **)block = freed[sizeClass];
  freed[sizeClass] = block;
}

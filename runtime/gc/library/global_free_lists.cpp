// Takes the place of libgc.a's thread_local_alloc.o, whose thread-local storage only an executable can hold. Without it
// the collector allocates from its global lists, which costs little: the runtime keeps its own lists for each thread.
#include "runtime/gc/boehm.h"

// NOLINTBEGIN(readability-identifier-naming): libgc's names.
extern "C" {

thread_local void *GC_thread_key;

void *GC_malloc_kind(size_t size, int kind) { return GC_malloc_kind_global(size, kind); }
void GC_init_thread_local(void * /*lists*/) {}
void GC_destroy_thread_local(void * /*lists*/) {}
void GC_mark_thread_local_fls_for(void * /*lists*/) {}
}
// NOLINTEND(readability-identifier-naming)

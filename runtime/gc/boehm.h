// Boehm's collector, for the files that implement the heap, handles and finalization with it.
#pragma once

#define GC_THREADS
#define GC_NO_THREAD_REDIRECTS
#include <gc/gc.h>
#include <gc/gc_inline.h>
#include <gc/gc_mark.h>
#include <pthread.h>

// gc.h declares this only along with the redirections that we do not want.
extern "C" int GC_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *); // NOLINT

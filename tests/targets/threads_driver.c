// Threads that all make their first call at once, into two libraries that each collect garbage many times.
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>

enum { threadCount = 4, libraryCount = 2 };

static int (*churn[libraryCount])(int);
static pthread_barrier_t start;

static void *work(void *slot) {
  sigset_t all;
  sigfillset(&all);
  pthread_sigmask(SIG_BLOCK, &all, NULL);
  pthread_barrier_wait(&start);
  int *value = slot, first = *value;
  *value = 0;
  for (int round = 0; round < 40; ++round)
    *value += churn[(first + round) % libraryCount](2000);
  return NULL;
}

int main(int argc, char **argv) {
  for (int i = 0; i < libraryCount && i + 1 < argc; ++i)
    churn[i] = (int (*)(int))dlsym(dlopen(argv[i + 1], RTLD_NOW), "churn");
  pthread_t threads[threadCount];
  int values[threadCount];
  pthread_barrier_init(&start, NULL, threadCount);
  for (int i = 0; i < threadCount; ++i) {
    values[i] = i;
    pthread_create(&threads[i], NULL, work, &values[i]);
  }
  for (int i = 0; i < threadCount; ++i) {
    pthread_join(threads[i], NULL);
    printf("%d ", values[i]);
  }
  printf("%d\n", churn[0](10)); // The thread that started the runtime has gone.
  return 0;
}

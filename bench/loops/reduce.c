// The limit reference for reduce.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno reduce.c -lm
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

// A heap array with a length header, and its allocator.
#define ARRAY(Name, T)                                                                                                 \
  typedef struct {                                                                                                     \
    void *type;                                                                                                        \
    int length, padding;                                                                                               \
    T data[];                                                                                                          \
  } Name;                                                                                                              \
  static Name *new_##Name(int length) {                                                                                \
    Name *array = calloc(1, sizeof(Name) + length * sizeof(T));                                                        \
    array->length = length;                                                                                            \
    return array;                                                                                                      \
  }

static uint64_t rng_state;

static uint32_t next_uint(void) {
  rng_state = rng_state * 6364136223846793005u + 1442695040888963407u;
  return rng_state >> 32;
}

static int next_int(int bound) { return next_uint() % (uint32_t)bound; }

ARRAY(Ints, int)

static int64_t sum_of(Ints *values) {
  int64_t sum = 0;
  for (int i = 0; i < values->length; i++)
    sum += values->data[i];
  return sum;
}

static int min_of(Ints *values) {
  int min = INT32_MAX;
  for (int i = 0; i < values->length; i++) {
    int value = values->data[i];
    min = min <= value ? min : value;
  }
  return min;
}

static int max_of(Ints *values) {
  int max = INT32_MIN;
  for (int i = 0; i < values->length; i++) {
    int value = values->data[i];
    if (value > max)
      max = value;
  }
  return max;
}

static int count_above(Ints *values, int start, int end, int threshold) {
  int count = 0;
  for (int i = start; i < end; i++) {
    if (values->data[i] > threshold)
      count++;
  }
  return count;
}

int main(int argc, char **argv) {
  int n = 50000 + (argc - 1), rounds = 8000;
  rng_state = 4;
  Ints *values = new_Ints(n);
  for (int i = 0; i < n; i++)
    values->data[i] = next_int(2000000) - 1000000;

  int64_t checksum = 0;
  for (int round = 0; round < rounds; round++) {
    int64_t sum = sum_of(values);
    int min = min_of(values), max = max_of(values);
    int start = next_int(100);
    int outliers = count_above(values, start, n - start, max - (max - min) / 10);
    checksum = checksum * 31 + sum + min + max + outliers;
    values->data[next_int(n)] = checksum % 1000000;
  }
  printf("checksum %lld\n", (long long)checksum);
}

// The limit reference for sievecrc.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno sievecrc.c -lm
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

ARRAY(Bools, bool)
ARRAY(Bytes, uint8_t)
ARRAY(UInts, uint32_t)

static UInts *crc_table;

static UInts *build_crc_table(void) {
  UInts *table = new_UInts(256);
  for (int i = 0; i < table->length; i++) {
    uint32_t entry = i;
    for (int bit = 0; bit < 8; bit++)
      entry = entry & 1 ? 0xEDB88320 ^ (entry >> 1) : entry >> 1;
    table->data[i] = entry;
  }
  return table;
}

static void sieve(Bools *composite, int limit) {
  memset(composite->data, 0, composite->length);
  for (int p = 2; p * p < limit; p++) {
    if (composite->data[p])
      continue;
    for (int multiple = p * p; multiple < limit; multiple += p)
      composite->data[multiple] = true;
  }
}

static int find_gaps(Bools *composite, int limit, Bytes *gaps) {
  int count = 0, previous = 0;
  for (int i = 2; i < limit; i++) {
    if (!composite->data[i]) {
      gaps->data[count++] = i - previous;
      previous = i;
    }
  }
  return count;
}

static uint32_t crc32(uint32_t crc, Bytes *bytes, int count) {
  crc = ~crc;
  for (int i = 0; i < count; i++) {
    int slot = (crc ^ bytes->data[i]) & 0xFF;
    crc = crc_table->data[slot] ^ (crc >> 8);
  }
  return ~crc;
}

static uint64_t fnv1a(uint64_t hash, Bytes *bytes, int count) {
  for (int i = 0; i < count; i++)
    hash = (hash ^ bytes->data[i]) * 1099511628211u;
  return hash;
}

int main(int argc, char **argv) {
  int size = 400000 + (argc - 1), rounds = 700;
  crc_table = build_crc_table();
  Bools *composite = new_Bools(size);
  Bytes *gaps = new_Bytes(size / 4);
  uint32_t crc = 0;
  uint64_t hash = 14695981039346656037u;
  for (int round = 0; round < rounds; round++) {
    int limit = size - (int)(crc % 1000);
    sieve(composite, limit);
    int count = find_gaps(composite, limit, gaps);
    crc = crc32(crc, gaps, count);
    hash = fnv1a(hash, gaps, count);
  }
  printf("crc %u hash %llu\n", crc, (unsigned long long)hash);
}

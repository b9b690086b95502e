// The limit reference for fannkuch.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno fannkuch.c -lm
#include <stdbool.h>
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

ARRAY(Ints, int)

static void swap(Ints *cards, int a, int b) {
  int first = cards->data[a], second = cards->data[b];
  cards->data[a] = second;
  cards->data[b] = first;
}

static void reverse(Ints *cards, int low, int high) {
  for (; low < high; low++, high--)
    swap(cards, low, high);
}

static bool next_permutation(Ints *cards) {
  int pivot = cards->length - 2;
  while (pivot >= 0 && cards->data[pivot] > cards->data[pivot + 1])
    pivot--;
  if (pivot < 0)
    return false;
  int successor = cards->length - 1;
  while (cards->data[successor] < cards->data[pivot])
    successor--;
  swap(cards, pivot, successor);
  reverse(cards, pivot + 1, cards->length - 1);
  return true;
}

static int count_flips(Ints *cards, Ints *scratch) {
  for (int i = 0; i < cards->length; i++)
    scratch->data[i] = cards->data[i];
  int flips = 0;
  while (scratch->data[0] != 0) {
    reverse(scratch, 0, scratch->data[0]);
    flips++;
  }
  return flips;
}

int main(int argc, char **argv) {
  int n = 10 + (argc - 1), rounds = 4;
  Ints *cards = new_Ints(n), *scratch = new_Ints(n);
  int most = 0;
  uint32_t hash = 0;
  for (int round = 0; round < rounds; round++) {
    for (int i = 0; i < n; i++)
      cards->data[i] = i;
    reverse(cards, 1 + hash % 4, n - 1);
    do {
      int flips = count_flips(cards, scratch);
      most = most >= flips ? most : flips;
      hash = hash * 31 + flips;
    } while (next_permutation(cards));
  }
  printf("most flips %d hash %u\n", most, hash);
}

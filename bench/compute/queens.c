// The limit reference for queens.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno queens.c -lm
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

static uint64_t rng_state;

static uint32_t next_uint(void) {
  rng_state = rng_state * 6364136223846793005u + 1442695040888963407u;
  return rng_state >> 32;
}

static int next_int(int bound) { return next_uint() % (uint32_t)bound; }

ARRAY(Bools, bool)

typedef struct {
  void *type;
  int size;
  Bools *blocked, *columns, *rising, *falling;
} Board;

static Board *new_board(int size) {
  Board *board = calloc(1, sizeof(Board));
  board->size = size;
  board->blocked = new_Bools(size * size);
  board->columns = new_Bools(size);
  board->rising = new_Bools(2 * size);
  board->falling = new_Bools(2 * size);
  return board;
}

static int count(Board *b, int row) {
  if (row == b->size)
    return 1;
  int solutions = 0;
  for (int column = 0; column < b->size; column++) {
    int up = row + column, down = row - column + b->size;
    if (b->columns->data[column] || b->rising->data[up] || b->falling->data[down] ||
        b->blocked->data[row * b->size + column])
      continue;
    b->columns->data[column] = b->rising->data[up] = b->falling->data[down] = true;
    solutions += count(b, row + 1);
    b->columns->data[column] = b->rising->data[up] = b->falling->data[down] = false;
  }
  return solutions;
}

int main(int argc, char **argv) {
  int size = 12 + (argc - 1), boards = 20;
  rng_state = 10;
  int total = 0;
  for (int round = 0; round < boards; round++) {
    Board *board = new_board(size);
    for (int i = 0; i < 6; i++)
      board->blocked->data[(next_int(size * size) + total) % (size * size)] = true;
    total += count(board, 0);
  }
  printf("solutions %d\n", total);
}

// Checks the exports of Signatures.cs through their generated header. With an argument, it makes that check fail.
#include "signatures.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

_Static_assert(sizeof(Packed) == 5 && sizeof(Overlaid) == 8 && sizeof(Row) == 160 && sizeof(Large) == 32, "as in .NET");

static Words callback(Floats v, int8_t small) { return (Words){(int64_t)(v.X + 10 * v.Y + 100 * v.Z), small}; }

int main(int argc, char **argv) {
  int32_t items[4] = {0};
  if (argc == 2)
    return fail(atoi(argv[1]), items, 0);

  volatile int wide = 0x1FF;
  assert(narrow((uint8_t)wide, -300, 2) == -43);
  assert(halve(0xFFFFFFFE) == 0xFFFFFFFF);
  Floats scaled = scale((Floats){1, 2, 3}, 2);
  assert(scaled.X == 2 && scaled.Y == 4 && scaled.Z == 6);
  Doubles sums = spill((Doubles){1, 2}, (Doubles){4, 8}, (Doubles){16, 32}, 64, (Doubles){128, 256}, (Mixed){0.5F, -3});
  assert(sums.X == 1 + 8 + 16 + 64 + 256 && sums.Y == 125.5);
  Mixed mixed = mix((Mixed){1.5F, -20}, (Packed){2, 300}, (Overlaid){.Whole = INT64_C(7) << 32});
  assert(mixed.Real == 3.5 && mixed.Count == 287);
  Large large = grow(1, (Large){{2, 3}, 4, 5.5}, (Words){6, 7}, (Buffer){.Items[5] = 8}, (Row){.element[19] = 9});
  assert(large.Inner.First == 15 && large.Inner.Second == 4 && large.Tag == 4 && large.Weight == 13.5);
  assert(call_back(callback) == 317);
  Node last = {NULL, 1}, middle = {&last, 0}, first = {&middle, 1};
  assert(count_green(&first) == 2 && call_count() == 4);
  puts("passed");
  return 0;
}

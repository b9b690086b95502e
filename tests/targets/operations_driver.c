// Reads pairs, and prints the table of Operations.cs for the export that the argument names.
#include "operations.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
  int64_t a, b, values[384];
  while (argc == 2 && scanf("%" SCNd64 " %" SCNd64, &a, &b) == 2) {
    int count = (strcmp(argv[1], "exact") == 0 ? exact : approximate)(a, b, values);
    printf("%" PRId64 " %" PRId64, a, b);
    for (int i = 0; i < count; ++i)
      printf(" %" PRId64, values[i]);
    puts("");
  }
  return 0;
}

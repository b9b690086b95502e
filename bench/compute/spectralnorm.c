// The limit reference for spectralnorm.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno spectralnorm.c -lm
#include <math.h>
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

static double next_double(void) { return next_uint() / 4294967296.0; }

ARRAY(Doubles, double)

static double entry(int row, int column) {
  int diagonal = row + column;
  return 1.0 / (diagonal * (diagonal + 1) / 2 + row + 1);
}

static void apply(Doubles *vector, Doubles *result) {
  for (int i = 0; i < result->length; i++) {
    double sum = 0;
    for (int j = 0; j < vector->length; j++)
      sum += entry(i, j) * vector->data[j];
    result->data[i] = sum;
  }
}

static void apply_transposed(Doubles *vector, Doubles *result) {
  for (int i = 0; i < result->length; i++) {
    double sum = 0;
    for (int j = 0; j < vector->length; j++)
      sum += entry(j, i) * vector->data[j];
    result->data[i] = sum;
  }
}

static double normalise(Doubles *vector) {
  double squares = 0;
  for (int i = 0; i < vector->length; i++)
    squares += vector->data[i] * vector->data[i];
  double length = sqrt(squares);
  for (int i = 0; i < vector->length; i++)
    vector->data[i] /= length;
  return length;
}

int main(int argc, char **argv) {
  int n = 2000 + (argc - 1), rounds = 70;
  rng_state = 8;
  Doubles *vector = new_Doubles(n), *image = new_Doubles(n);
  for (int i = 0; i < n; i++)
    vector->data[i] = 0.5 + next_double();

  double eigenvalue = 0;
  for (int round = 0; round < rounds; round++) {
    apply(vector, image);
    apply_transposed(image, vector);
    eigenvalue = normalise(vector);
  }
  printf("norm %.12f\n", sqrt(eigenvalue));
}

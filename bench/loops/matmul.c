// The limit reference for matmul.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno matmul.c -lm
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

static uint64_t rng_state;

static uint32_t next_uint(void) {
  rng_state = rng_state * 6364136223846793005u + 1442695040888963407u;
  return rng_state >> 32;
}

static double next_double(void) { return next_uint() / 4294967296.0; }

ARRAY(Doubles, double)
ARRAY(Matrix, Doubles *)

static Matrix *new_square(int n) {
  Matrix *matrix = new_Matrix(n);
  for (int i = 0; i < n; i++)
    matrix->data[i] = new_Doubles(n);
  return matrix;
}

static Matrix *random_stochastic(int n) {
  Matrix *matrix = new_square(n);
  for (int i = 0; i < n; i++) {
    Doubles *row = matrix->data[i];
    double sum = 0;
    for (int j = 0; j < n; j++) {
      row->data[j] = next_double() + (i == j ? 20.0 * n : 0.0);
      sum += row->data[j];
    }
    for (int j = 0; j < n; j++)
      row->data[j] /= sum;
  }
  return matrix;
}

static void multiply(Matrix *a, Matrix *b, Matrix *c, int n) {
  for (int i = 0; i < n; i++) {
    Doubles *row_a = a->data[i], *row_c = c->data[i];
    memset(row_c->data, 0, row_c->length * sizeof(double));
    for (int k = 0; k < n; k++) {
      double factor = row_a->data[k];
      Doubles *row_b = b->data[k];
      for (int j = 0; j < n; j++)
        row_c->data[j] += factor * row_b->data[j];
    }
  }
}

int main(int argc, char **argv) {
  int n = 240 + (argc - 1), steps = 100;
  rng_state = 2;
  Matrix *transition = random_stochastic(n);
  Matrix *current = random_stochastic(n);
  Matrix *next = new_square(n);

  for (int step = 0; step < steps; step++) {
    multiply(current, transition, next, n);
    Matrix *old = current;
    current = next;
    next = old;
  }

  double trace = 0, weighted = 0;
  for (int i = 0; i < n; i++) {
    Doubles *row = current->data[i];
    trace += row->data[i];
    for (int j = 0; j < n; j++)
      weighted += row->data[j] * ((i + j) % 7);
  }
  printf("trace %.9f weighted %.9f\n", trace, weighted);
}

// The limit reference for elementwise.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno elementwise.c -lm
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

ARRAY(Floats, float)

static void magnitude(Floats *x, Floats *y, Floats *result) {
  for (int i = 0; i < result->length; i++)
    result->data[i] = sqrtf(fmaf(x->data[i], x->data[i], y->data[i] * y->data[i]));
}

static void advance(Floats *phase, Floats *speed, float scale) {
  for (int i = 0; i < phase->length; i++) {
    float moved = fmaf(speed->data[i], scale, phase->data[i]);
    phase->data[i] = moved - floorf(moved);
  }
}

static void fold(Floats *phase, Floats *wave) {
  for (int i = 0; i < phase->length; i++)
    wave->data[i] = fabsf(2.0f * phase->data[i] - 1.0f) + 0.25f;
}

int main(int argc, char **argv) {
  int n = 10000 + (argc - 1), steps = 25000;
  rng_state = 5;
  Floats *phase = new_Floats(n), *wave = new_Floats(n), *speed = new_Floats(n);
  for (int i = 0; i < n; i++) {
    phase->data[i] = (float)next_double();
    wave->data[i] = (float)next_double();
  }

  for (int step = 0; step < steps; step++) {
    magnitude(phase, wave, speed);
    advance(phase, speed, 0.37f);
    fold(phase, wave);
  }

  double total = 0;
  for (int i = 0; i < n; i++)
    total += phase->data[i] + wave->data[i];
  printf("total %.6f\n", total);
}

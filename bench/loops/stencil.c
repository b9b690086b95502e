// The limit reference for stencil.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno stencil.c -lm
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

static void saxpy(float a, Floats *x, Floats *y) {
  for (int i = 0; i < x->length; i++)
    y->data[i] += a * x->data[i];
}

static void diffuse(Floats *source, Floats *target, int width, int height) {
  for (int y = 1; y < height - 1; y++) {
    for (int x = 1; x < width - 1; x++) {
      int i = y * width + x;
      target->data[i] = 0.5f * source->data[i] + 0.125f * (source->data[i - 1] + source->data[i + 1] +
                                                           source->data[i - width] + source->data[i + width]);
    }
  }
}

int main(int argc, char **argv) {
  int width = 200 + (argc - 1), height = 150 + (argc - 1), steps = 12000;
  rng_state = 1;
  Floats *heat = new_Floats(width * height);
  Floats *current = new_Floats(width * height);
  Floats *next = new_Floats(width * height);
  for (int i = 0; i < heat->length; i++) {
    heat->data[i] = (float)next_double();
    current->data[i] = (float)next_double();
  }

  for (int step = 0; step < steps; step++) {
    saxpy(0.01f, heat, current);
    diffuse(current, next, width, height);
    Floats *old = current;
    current = next;
    next = old;
  }

  double total = 0;
  for (int i = 0; i < current->length; i++)
    total += current->data[i];
  printf("total %.4f\n", total);
}

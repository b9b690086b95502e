// The limit reference for blend.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno blend.c -lm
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

ARRAY(Bytes, uint8_t)

typedef struct {
  uint8_t *data;
  int length;
} Span;

static Span span(Bytes *array) { return (Span){array->data, array->length}; }
static int min(int a, int b) { return a <= b ? a : b; }
static int clamp(int value, int low, int high) { return value < low ? low : value > high ? high : value; }

static void blend(Span canvas, Span layer, int alpha) {
  for (int i = 0; i < canvas.length; i++)
    canvas.data[i] = (layer.data[i] * alpha + canvas.data[i] * (255 - alpha)) / 255;
}

static void add_saturating(Span canvas, Span light) {
  for (int i = 0; i < canvas.length; i++)
    canvas.data[i] = min(canvas.data[i] + light.data[i], 255);
}

static void adjust(Span canvas, int gain, int offset) {
  for (int i = 0; i < canvas.length; i++)
    canvas.data[i] = clamp((canvas.data[i] * gain >> 8) + offset, 0, 255);
}

int main(int argc, char **argv) {
  int size = (320 + (argc - 1)) * 240 * 3, frames = 800;
  rng_state = 3;
  Bytes *canvas = new_Bytes(size), *layer = new_Bytes(size), *light = new_Bytes(size);
  for (int i = 0; i < size; i++) {
    canvas->data[i] = next_int(256);
    layer->data[i] = next_int(256);
    light->data[i] = next_int(64);
  }

  uint32_t hash = 0;
  for (int frame = 0; frame < frames; frame++) {
    int sample = canvas->data[next_int(size)];
    hash = hash * 31 + sample;
    blend(span(canvas), span(layer), 96 + sample / 4);
    add_saturating(span(canvas), span(light));
    adjust(span(canvas), 270 + sample % 16, -40 - sample % 8);
  }

  for (int i = 0; i < canvas->length; i++)
    hash = hash * 31 + canvas->data[i];
  printf("hash %u\n", hash);
}

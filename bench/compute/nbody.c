// The limit reference for nbody.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno nbody.c -lm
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

typedef struct {
  void *type;
  double x, y, z, vx, vy, vz, mass;
} Body;

ARRAY(Bodies, Body *)

static const double softening = 0.01;

static void advance(Bodies *bodies, double dt) {
  for (int i = 0; i < bodies->length; i++) {
    Body *a = bodies->data[i];
    for (int j = i + 1; j < bodies->length; j++) {
      Body *b = bodies->data[j];
      double dx = b->x - a->x, dy = b->y - a->y, dz = b->z - a->z;
      double squared = dx * dx + dy * dy + dz * dz + softening;
      double pull = dt / (squared * sqrt(squared));
      a->vx += dx * b->mass * pull;
      a->vy += dy * b->mass * pull;
      a->vz += dz * b->mass * pull;
      b->vx -= dx * a->mass * pull;
      b->vy -= dy * a->mass * pull;
      b->vz -= dz * a->mass * pull;
    }
  }
  for (int i = 0; i < bodies->length; i++) {
    Body *body = bodies->data[i];
    body->x += dt * body->vx;
    body->y += dt * body->vy;
    body->z += dt * body->vz;
  }
}

static double kinetic_energy(Bodies *bodies) {
  double energy = 0;
  for (int i = 0; i < bodies->length; i++) {
    Body *b = bodies->data[i];
    energy += 0.5 * b->mass * (b->vx * b->vx + b->vy * b->vy + b->vz * b->vz);
  }
  return energy;
}

int main(int argc, char **argv) {
  int count = 12 + (argc - 1), steps = 2000000;
  rng_state = 7;
  Bodies *bodies = new_Bodies(count);
  Body *star = calloc(1, sizeof(Body));
  star->mass = 100;
  bodies->data[0] = star;
  for (int i = 1; i < count; i++) {
    Body *body = calloc(1, sizeof(Body));
    body->x = 2 * i + next_double();
    body->z = 0.1 * next_double();
    body->vy = sqrt(100 / body->x);
    body->mass = 0.01 * next_double();
    bodies->data[i] = body;
  }

  for (int step = 0; step < steps; step++)
    advance(bodies, 0.001);
  printf("energy %.9f x %.9f\n", kinetic_energy(bodies), bodies->data[1]->x);
}

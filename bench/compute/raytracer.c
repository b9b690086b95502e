// The limit reference for raytracer.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno raytracer.c -lm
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
  double x, y, z;
} Vec;
typedef struct {
  Vec origin, direction;
} Ray;
typedef struct {
  Vec centre;
  double radius;
  Vec colour;
  double shine;
} Sphere;

ARRAY(Spheres, Sphere)

typedef struct {
  void *type;
  Spheres *spheres;
  Vec light;
} Scene;

static Vec add(Vec a, Vec b) { return (Vec){a.x + b.x, a.y + b.y, a.z + b.z}; }
static Vec sub(Vec a, Vec b) { return (Vec){a.x - b.x, a.y - b.y, a.z - b.z}; }
static Vec scale(Vec a, double k) { return (Vec){a.x * k, a.y * k, a.z * k}; }
static double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
static Vec unit(Vec a) { return scale(a, 1 / sqrt(dot(a, a))); }

static double distance_to(const Sphere *sphere, Ray ray) {
  Vec offset = sub(sphere->centre, ray.origin);
  double along = dot(offset, ray.direction);
  double discriminant = along * along - dot(offset, offset) + sphere->radius * sphere->radius;
  if (discriminant < 0)
    return INFINITY;
  double distance = along - sqrt(discriminant);
  return distance > 1e-6 ? distance : INFINITY;
}

static int find_nearest(Scene *scene, Ray ray, double *nearest) {
  int found = -1;
  *nearest = INFINITY;
  for (int i = 0; i < scene->spheres->length; i++) {
    double distance = distance_to(&scene->spheres->data[i], ray);
    if (distance < *nearest) {
      *nearest = distance;
      found = i;
    }
  }
  return found;
}

static Vec trace(Scene *scene, Ray ray, int depth) {
  double distance, unused;
  int index = find_nearest(scene, ray, &distance);
  if (index < 0)
    return scale((Vec){0.4, 0.6, 0.9}, 0.6 + 0.4 * ray.direction.y);

  Sphere sphere = scene->spheres->data[index];
  Vec point = add(ray.origin, scale(ray.direction, distance));
  Vec normal = unit(sub(point, sphere.centre));
  double brightness = 0.1;
  if (find_nearest(scene, (Ray){point, scene->light}, &unused) < 0)
    brightness += 0.9 * __builtin_elementwise_maximum(0.0, dot(normal, scene->light));
  Vec colour = scale(sphere.colour, brightness);
  if (depth == 0)
    return colour;

  Vec bounce = sub(ray.direction, scale(normal, 2 * dot(ray.direction, normal)));
  Vec reflected = trace(scene, (Ray){point, bounce}, depth - 1);
  return add(scale(colour, 1 - sphere.shine), scale(reflected, sphere.shine));
}

static uint32_t level(double value) { return (int)((value < 0 ? 0 : value > 1 ? 1 : value) * 255); }

int main(int argc, char **argv) {
  int width = 480 + (argc - 1), height = 360, frames = 16;
  rng_state = 9;
  Spheres *spheres = new_Spheres(32 + (argc - 1));
  spheres->data[0] = (Sphere){{0, -1000, 0}, 1000, {0.7, 0.7, 0.7}, 0.2};
  for (int i = 1; i < spheres->length; i++) {
    double radius = 0.3 + 0.7 * next_double();
    double x = 14 * next_double() - 7, z = 4 + 12 * next_double();
    double tint = next_double();
    spheres->data[i] = (Sphere){{x, radius, z}, radius, {tint, 0.5, 1 - tint}, 0.5 * tint};
  }
  Scene *scene = calloc(1, sizeof(Scene));
  scene->spheres = spheres;
  scene->light = unit((Vec){-1, 2, -1});

  uint32_t hash = 0;
  for (int frame = 0; frame < frames; frame++) {
    Vec eye = {hash % 100 / 100.0, 2, -2};
    for (int y = 0; y < height; y++) {
      for (int x = 0; x < width; x++) {
        Vec direction = {(x - 0.5 * width) / height, 0.3 - (double)y / height, 1};
        Vec colour = trace(scene, (Ray){eye, unit(direction)}, 4);
        hash = hash * 31 + (level(colour.x) << 16 | level(colour.y) << 8 | level(colour.z));
      }
    }
  }
  printf("hash %u\n", hash);
}

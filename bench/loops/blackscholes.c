// The limit reference for blackscholes.cs: the same algorithm and data layout, without bounds checks.
// clang-22 -O3 -march=native -fwrapv -ffp-contract=off -fno-math-errno blackscholes.c -lm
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

static double normal_cdf(double x) { return 1.0 / (1.0 + exp(-x * (1.5976 + 0.070566 * x * x))); }

static void price_all(Doubles *spot, Doubles *strike, Doubles *years, Doubles *price, double rate, double volatility) {
  for (int i = 0; i < price->length; i++) {
    double spread = volatility * sqrt(years->data[i]);
    double drift = (rate + 0.5 * volatility * volatility) * years->data[i];
    double d1 = (log(spot->data[i] / strike->data[i]) + drift) / spread;
    double d2 = d1 - spread;
    price->data[i] = spot->data[i] * normal_cdf(d1) - strike->data[i] * exp(-rate * years->data[i]) * normal_cdf(d2);
  }
}

int main(int argc, char **argv) {
  int n = 10000 + (argc - 1), scenarios = 1600;
  rng_state = 6;
  Doubles *spot = new_Doubles(n), *strike = new_Doubles(n);
  Doubles *years = new_Doubles(n), *price = new_Doubles(n);
  for (int i = 0; i < n; i++) {
    spot->data[i] = 80 + 40 * next_double();
    strike->data[i] = 80 + 40 * next_double();
    years->data[i] = 0.25 + 2 * next_double();
  }

  double volatility = 0.2, total = 0;
  for (int scenario = 0; scenario < scenarios; scenario++) {
    price_all(spot, strike, years, price, 0.03, volatility);
    double book = 0;
    for (int i = 0; i < price->length; i++)
      book += price->data[i];
    total += book / n;
    volatility = 0.15 + 0.1 * next_double() + 0.002 * book / n;
  }
  printf("mean price %.4f\n", total / scenarios);
}

/* C's side of a struct that C cannot declare. Such a struct is known by its classes: I for an eightbyte in an integer
 * register, S for one in an SSE register, and M for a struct in memory. */
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define MARK 424242

typedef struct {
  int32_t hasValue;
  float value;
} NullableFloat;

typedef struct {
  int32_t hasValue;
  int16_t value;
} NullableShort;

typedef struct {
  char bytes[512];
} M;

typedef struct {
  long integers[3];
  double reals[5];
  M stack;
} Arguments;

Arguments spied;

#ifdef __aarch64__
void spy(long i0, long i1, long i2, double r0, double r1, double r2, double r3, double r4) {
  spied = (Arguments){{i0, i1, i2}, {r0, r1, r2, r3, r4}};
}
#else
void spy(long i0, long i1, long i2, double r0, double r1, double r2, M stack) {
  spied = (Arguments){{i0, i1, i2}, {r0, r1, r2}, stack};
}
#endif

/* `give` returns the bytes as a struct, and `call` replaces them with what a function makes of that struct. */
#define CLASSES(Name, members)                                                                                         \
  typedef struct {                                                                                                     \
    members;                                                                                                           \
  } Name;                                                                                                              \
  Name give_##Name(const Name *bytes) { return *bytes; }                                                               \
  void call_##Name(Name (*function)(Name), Name *bytes) { *bytes = function(*bytes); }

CLASSES(I, long first)
CLASSES(S, double first)
CLASSES(II, long first; long second)
CLASSES(IS, long first; double second)
CLASSES(SI, double first; long second)
CLASSES(SS, double first; double second)

/* The address of a result in memory is a hidden first argument. */
void *give_M(void *result, const M *bytes, long size) { return memcpy(result, bytes, size); }
void call_M(M (*function)(M), M *bytes) { *bytes = function(*bytes); }

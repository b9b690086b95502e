/* Runs .NET 10 code inside a C or C++ program. docs/embedding.md has an example. Link with -lmonocc.
 *
 * A function that fails returns NULL and leaves a message for monocc_take_error. All may be called from any thread. */
#ifndef MONOCC_H
#define MONOCC_H

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, readability-identifier-naming): this is C. */
#define MONOCC_API __attribute__((visibility("default")))

typedef struct monocc_engine monocc_engine;
typedef struct monocc_assembly monocc_assembly;
/* Cast it to the method's own type before calling it. */
typedef void (*monocc_function)(void);

enum {
  MONOCC_NO_CACHE = 1,  /* Neither read nor write the cache of compiled methods. */
  MONOCC_TRACE_JIT = 2, /* List each compiled method on standard error. */
  MONOCC_FAST_MATH = 4  /* Let floating-point results change for speed. */
};

/* Starts the engine, with any of the flags above. A process has one engine, which lasts as long as it does. */
MONOCC_API monocc_engine *monocc_start(unsigned flags);

/* Loads an assembly; what it refers to is looked for beside it. The first one's runtimeconfig.json and deps.json, if
 * it has them, apply to the whole engine. */
MONOCC_API monocc_assembly *monocc_load_assembly(monocc_engine *engine, const char *path);

/* A static method as a C function. The name is "Namespace.Type:Method", followed by " (int,double)" if it is
 * overloaded. Its parameters and result must hold no managed references.
 * If the method throws, the function returns zeros and leaves the exception's text for monocc_take_error. */
MONOCC_API monocc_function monocc_get_method(monocc_assembly *assembly, const char *name);

/* The calling thread's latest failure since it last asked, in UTF-8, or NULL. Valid until the thread asks again. */
MONOCC_API const char *monocc_take_error(void);
/* NOLINTEND(modernize-use-using, readability-identifier-naming) */

#ifdef __cplusplus
}
#endif

#endif

/* Calls a C# method, and then makes it throw. Usage: host Plugin.dll */
#include <monocc.h>
#include <stdio.h>

typedef double (*mean_function)(const double *values, int count);

static int fail(void) {
  fprintf(stderr, "%s\n", monocc_take_error());
  return 1;
}

int main(int argc, char **argv) {
  monocc_engine *engine = monocc_start(0);
  monocc_assembly *plugin = engine ? monocc_load_assembly(engine, argc > 1 ? argv[1] : "Plugin.dll") : NULL;
  mean_function mean = plugin ? (mean_function)monocc_get_method(plugin, "Statistics:Mean") : NULL;
  if (!mean)
    return fail();

  const double values[] = {1, 2, 6};
  printf("the mean is %.2f\n", mean(values, 3));

  mean(values, 0);
  const char *error = monocc_take_error();
  if (error)
    printf("it threw %s\n", error);
  return 0;
}

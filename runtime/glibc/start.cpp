// Since 2.34, crt1.o leaves it to the C library to run a program's constructors. An older library runs them only if it
// is given a function that does, so the linker sends crt1.o's call here.
#include <span>

using Main = int(int, char **, char **);
using Constructor = void(int, char **, char **);

// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming): the linker gives these names.
extern "C" {

extern Constructor *__init_array_start[], *__init_array_end[];

int __real___libc_start_main(Main *main, int argc, char **argv, Constructor *start, void *finish, void *finishLoader,
                             void *stackEnd);

int __wrap___libc_start_main(Main *main, int argc, char **argv, Constructor * /*start*/, void *finish,
                             void *finishLoader, void *stackEnd) {
  auto construct = [](int count, char **arguments, char **environment) {
    for (Constructor *constructor : std::span(+__init_array_start, +__init_array_end))
      constructor(count, arguments, environment);
  };
  return __real___libc_start_main(main, argc, argv, construct, finish, finishLoader, stackEnd);
}
}
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

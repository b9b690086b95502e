// Starts a closed executable. An open one starts in jit/open_executable.cpp, and a library in library_start.cpp.
#include "runtime/linked_program.h"

int main(int argc, char **argv) {
  static monocc::runtime::LinkedHost host;
  return host.start(argv[0], {}) ? monocc::runtime::managed().runMain(argc, argv) : 1;
}

#pragma once

#include "jit/link/object_linker.h"

#include <fstream>
#include <list>

namespace monocc {

/// Tells perf and gdb the names of generated code, if either is watching the process.
class ToolSupport {
public:
  ToolSupport();

  bool isActive() const { return hasDebugger || perfMap.is_open(); }
  void announce(std::string_view name, const LinkedCode &code, std::string object, const ObjectLinker &linker);

private:
  bool hasDebugger;
  std::ofstream perfMap;
  std::list<std::string> debugObjects;
};

} // namespace monocc

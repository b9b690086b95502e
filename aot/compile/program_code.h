#pragma once

#include "aot/compile/unit_planner.h"
#include "aot/compile/unit_pool.h"
#include "aot/data/thunks.h"

namespace monocc {

/// Where compilation starts.
struct CodeRoots {
  std::vector<Method *> methods;
  /// Code and data to have although no code may refer to it.
  std::span<const ir::Symbol> symbols = {};
  /// A scratch copy of the data, which shows the methods that each data symbol points to. Without one, only `methods`
  /// are compiled, and what they refer to stays undefined.
  ProgramData *data = nullptr;
  /// Whether cold methods may share their code, and their names in the symbol table.
  bool isCompact = false;
};

struct CompiledUnit {
  Method *method; ///< For shared code, the first of those that share it.
  std::string linkName;
  std::string listedName = {}; ///< What the symbol table is to have instead.
  std::string object = {};
};

/// No list depends on the order in which threads finished.
struct ProgramCode {
  std::vector<CompiledUnit> units;
  std::vector<SharingMethod> sharers;
  std::vector<MethodStub> stubs;
  std::vector<Method *> methods; ///< All that have an address.
  std::vector<ir::Symbol> named; ///< What the objects refer to.
};

/// `known` counts the units that have been found so far, finished or not.
using UnitObserver = std::function<void(const UnitPool::Result &unit, size_t compiled, size_t known)>;

/// Compiles the roots, then whatever the optimised objects leave undefined, and so on. That is less than all that is
/// reachable: a method that is always inlined never gets a body of its own.
ProgramCode compileProgram(const CodeRoots &roots, BodyProvider &provider, const Reachability &reachable,
                           UnitPlanner &planner, UnitPool &pool, const UnitObserver &observe);

} // namespace monocc

#pragma once

#include "aot/compile/unit_planner.h"
#include "aot/compile/unit_pool.h"
#include "aot/data/open_program.h"

namespace monocc {

/// Where compilation starts.
struct CodeRoots {
  std::vector<Method *> methods;
  /// Code and data to have although no code may refer to it.
  std::span<const ir::Symbol> symbols = {};
  /// A scratch copy of the data, which shows the methods that each data symbol points to. Without one, only `methods`
  /// are compiled, and what they refer to stays undefined.
  ProgramData *data = nullptr;
};

/// Each list is sorted by symbol name, so it does not depend on the order in which threads finished.
struct ProgramCode {
  std::vector<std::string> objects;
  std::vector<ir::Symbol> methods;    ///< Those that the objects define.
  std::vector<MethodStub> stubs;      ///< For the methods that the JIT is to compile, or to optimise.
  std::vector<std::string> coldNames; ///< Of the framework's methods that were not optimised.
  std::vector<ir::Symbol> data;       ///< What the objects and the roots refer to.
};

/// `known` counts the units that have been found so far, finished or not.
using UnitObserver = std::function<void(const UnitPool::Result &unit, size_t compiled, size_t known)>;

/// Compiles the roots, then whatever the optimised objects leave undefined, and so on. That is less than all that is
/// reachable: a method that is always inlined never gets a body of its own.
ProgramCode compileProgram(const CodeRoots &roots, BodyProvider &provider, const Reachability &reachable,
                           UnitPlanner &planner, UnitPool &pool, const UnitObserver &observe);

} // namespace monocc

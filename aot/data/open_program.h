#pragma once

#include "aot/data/program_data.h"
#include "monocc/units/method_compiler.h"

#include <future>

namespace monocc {

/// Adds the OpenProgramRecord, once the data has all its types. `compilerId` is for the keys of the JIT's cache.
void addOpenProgramRecord(ProgramData &data, const Target &target, const std::string &compilerId, bool fastMath,
                          bool hasEvents);

struct MethodStub {
  Method *method;
  /// If it is set, the executable has code for the method, and the stub leads there for so many calls.
  std::optional<int64_t> callsUntilHot = {};
  bool isOptimized = false; ///< That code.
};

/// What that code is called, since the stub has the method's name.
std::string builtNameOf(const MethodStub &stub);

/// An object that defines each method as a stub which leads to the JIT, with its cell. It is assembled on another
/// thread, since a service has a hundred thousand.
std::future<std::string> emitMethodStubs(std::span<const MethodStub> stubs, const Target &target);

} // namespace monocc

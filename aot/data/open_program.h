#pragma once

#include "aot/data/program_data.h"
#include "monocc/units/method_compiler.h"

namespace monocc {

/// Adds the OpenProgramRecord, once the data has all its types. `compilerId` is for the keys of the JIT's cache.
void addOpenProgramRecord(ProgramData &data, const Target &target, const std::string &compilerId, bool fastMath,
                          bool hasEvents);

/// An object that defines each method as a stub which leads to the JIT, with its cell.
std::string emitMethodStubs(std::span<const ir::Symbol> methods, MethodCompiler &compiler);

} // namespace monocc

#pragma once

#include "image/data_image.h"

namespace monocc {

/// The methods of Monocc.Runtime that the C++ runtime calls, in the order of ManagedHooks.
std::vector<Method *> runtimeHooks(TypeSystem &types);

/// Lays out the members of a ProgramRecord that an executable and the JIT fill in alike, and leaves the rest zero.
/// A library has no `main`. `hostSettings` are names and values in turn, and come before the application's own.
Location addProgramRecord(DataImage &image, TypeSystem &types, Method *main,
                          std::span<const std::string> hostSettings = {});

} // namespace monocc

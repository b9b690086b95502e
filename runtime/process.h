#pragma once

#include "runtime/records.h"

#include <initializer_list>
#include <string_view>

namespace monocc::runtime {

/// Starts the runtime for a program, on the calling thread. There is one program in a process.
void start(const ProgramRecord &program);
const ProgramRecord &program();
inline const ManagedHooks &managed() { return program().hooks; }

/// Writes to standard error without allocating, so that a signal handler may call it.
void report(std::initializer_list<std::string_view> parts);
[[noreturn]] void fatal(std::string_view cause);

} // namespace monocc::runtime

#pragma once

#include "reflection/running_program.h"

namespace monocc::reflection {

/// Something that an executable was built without. The message is its name.
class NotCompiled : public Error {
public:
  using Error::Error;
};

/// Runs the work with the program to itself. What it throws becomes a managed exception, once the lock is released.
void runOrRaise(const std::function<void(RunningProgram &)> &work);
/// For work that only reads tables, which needs no lock.
[[noreturn]] void raiseCorrupt(const char *message);

template <class Work> auto ask(Work work) {
  std::invoke_result_t<Work, RunningProgram &> answer{};
  runOrRaise([&](RunningProgram &program) { answer = work(program); });
  return answer;
}

/// The address of a symbol that the program needs in order to go on.
void *require(RunningProgram &program, const ir::Symbol &symbol);

} // namespace monocc::reflection

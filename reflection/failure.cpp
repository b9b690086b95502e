#include "reflection/failure.h"

namespace monocc::reflection {
namespace {

void (*raiseManaged)(Failure, const char *);
thread_local std::string pendingMessage;

void findRaise(RunningProgram &program) {
  if (!raiseManaged)
    raiseManaged = reinterpret_cast<decltype(raiseManaged)>(
        program.describe(ir::Symbol::code(program.typeSystem().helper(managed::ReflectionErrors::Raise))));
}

Failure kindOf(const Error &error) {
  if (dynamic_cast<const NotCompiled *>(&error))
    return Failure::NotCompiled;
  if (dynamic_cast<const Unsupported *>(&error))
    return Failure::Unsupported;
  return dynamic_cast<const MissingAssembly *>(&error) ? Failure::MissingAssembly : Failure::Invalid;
}

} // namespace

void runOrRaise(const std::function<void(RunningProgram &)> &work) {
  RunningProgram &program = runningProgram();
  Failure failure = Failure::None;
  std::string &message = pendingMessage; // The work may run on another thread, for its stack.
  program.exclusively([&] {
    findRaise(program);
    try {
      work(program);
    } catch (const Error &error) {
      failure = kindOf(error);
      message = error.what();
    }
  });
  if (failure != Failure::None)
    raiseManaged(failure, message.c_str());
}

void raiseCorrupt(const char *message) {
  raiseManaged(Failure::Corrupt, message);
  std::abort();
}

void *require(RunningProgram &program, const ir::Symbol &symbol) {
  if (void *address = program.use(symbol))
    return address;
  throw NotCompiled("{}", symbol.name());
}

} // namespace monocc::reflection

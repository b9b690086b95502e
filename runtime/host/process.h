#pragma once

#include "contract/helpers.h"

#include <initializer_list>
#include <pthread.h>
#include <span>
#include <string_view>

namespace monocc::runtime {

using Frames = std::span<const TraceEntry>;

/// What differs between an executable, which has all its code and types from the start, and the JIT.
class Host {
public:
  virtual bool isManagedCode(uintptr_t address) = 0;
  /// As `findFrames` gives them.
  virtual Frames framesAt(const char *returnAddress) = 0;
  /// For a call that the receiver's dispatch table lacks. Null if there is no single implementation.
  virtual void *findKeyedTarget(Object *receiver, const MethodKey *key) = 0;
  /// A rank of 0 is a vector. Null if the program cannot have the type.
  virtual TypeRecord *findArrayType(TypeRecord *element, uint32_t rank) = 0;
  /// Null if the name is not one of the framework's native libraries.
  virtual void *openFrameworkLibrary(const char *name) = 0;
  /// Empty if the assembly has no file.
  virtual const char *pathOf(AssemblyRecord *) { return ""; }
  /// Where the program records its uses: it allocates or initialises a type that it found by reflection.
  virtual void noteUse(TypeRecord *) {}
  /// The process is about to exit.
  virtual void finish() = 0;

protected:
  ~Host() = default;
};

/// There is one program in a process.
void setProgram(const ProgramRecord &program, Host &host);
const ProgramRecord &program();
Host &host();
inline const ManagedHooks &managed() { return program().hooks; }

/// Adds to the totals of the process, and to those of the calling thread.
void countCompilation(const JitTotals &work);

/// A key whose function runs as a thread ends, if the thread has set a value for it.
pthread_key_t newThreadKey(void (*onThreadExit)(void *));

/// The calling thread's pending error for a program that embeds monocc. Taking it gives null if there is none.
void setHostError(std::string_view text);
const char *takeHostError();

/// Writes to standard error without allocating, so that a signal handler may call it.
void report(std::initializer_list<std::string_view> parts);
[[noreturn]] void fatal(std::string_view cause);

} // namespace monocc::runtime

// A method's address is that of its stub, which jumps wherever its cell says: at first to the compiler, then to quick
// code by way of a counter, and in the end straight to optimised code. Each processor implements this header in one
// file, which has all of the JIT's assembly and machine code.
#pragma once

#include "contract/records.h"

#include <string>

namespace monocc {

using runtime::MethodCell;

constexpr size_t stubSize = 32;

/// Code is written through another address than the one that it runs at.
struct CodePlace {
  char *address, *writable;
};

/// Before new instructions run, a processor may have to be told of them.
inline void announceCode(const char *start, size_t size) {
  __builtin___clear_cache(const_cast<char *>(start), const_cast<char *>(start) + size);
}

/// The cell must be within 2 GB, as must `counter`, which leads to `monocc_jit_count`.
void writeMethodStub(CodePlace stub, const MethodCell *cell, const void *counter);
void *countingPartOf(char *stub);
MethodCell *cellOf(const char *stub);
/// Jumps to the address in the slot, which is nearby, and changes no register that a call keeps or passes.
void writeImportStub(CodePlace stub, const void *slot);

constexpr size_t sharerThunkSize = 16;
/// Jumps to shared code. Its hidden argument is the table, which follows the thunk. The thunk is aligned to its size.
void writeSharerThunk(CodePlace thunk, const void *code);

/// Changes where a call or a jump goes, while other threads may be running it. `place` is that of its branch edge. It
/// does nothing unless one write will do.
void redirectCall(CodePlace place, const char *target);

/// The two ways from generated code into the engine. Each gives the address to go on to, with every argument intact.
struct EngineCallbacks {
  void *(*onCounterExpired)(MethodCell *cell);
  void *(*onDispatchMiss)(void *receiver, const void *key);
};
void setEngineCallbacks(EngineCallbacks callbacks);

/// For the runtime's dispatch stub to jump to, with the call's arguments and key still in their registers.
void *dispatchMissRoutine();

/// An executable's code has the linker supply the offset of its thread's state. This edits such an object to read the
/// offset from the word that the symbol names. False if this processor's objects cannot be edited so.
bool readThreadOffsetFromSymbol(std::string &object);

/// Whether a JITLink edge of this kind is a call or a jump, and so does not take its target's address.
bool isBranchEdge(uint8_t kind);

} // namespace monocc

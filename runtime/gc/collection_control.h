// What the files of the collector share, and keep from the rest of the runtime.
#pragma once

#include <cstdint>

namespace monocc::runtime {

/// In bytes: the heap's limit, or else the machine's memory.
uint64_t heapCapacity();
/// Gives up the calling thread's free objects, which a collection would take for survivors.
void emptyAllocationCache();
/// Wipes the scratch registers, and the stack below the caller's frame. Old references there would show through the
/// gaps in later frames.
void clearDeadFrames();

/// Lets collections resume if the program has allocated more than it asked for in a no-GC region.
void endExhaustedRegion();
/// Starts to time the collector's pauses.
void watchCollections();
/// The function is called when each collection has finished marking, with the world still stopped.
void extendMarking(void (*extension)());

} // namespace monocc::runtime

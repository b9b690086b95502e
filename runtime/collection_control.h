#pragma once

namespace monocc::runtime {

/// Lets collections resume if the program has allocated more than it asked for in a no-GC region.
void endExhaustedRegion();
/// Starts to time the collector's pauses.
void watchCollections();
/// The function is called when each collection has finished marking, with the world still stopped.
void extendMarking(void (*extension)());

} // namespace monocc::runtime

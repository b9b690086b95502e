#pragma once

#include "aot/analysis/reachability.h"

namespace monocc {

/// A guess at how much of a program's time a method takes, and so at the effort that it deserves.
enum class Heat : uint8_t {
  Cold, ///< It is reached only through a throw, a handler or a static constructor, or is too unlikely to run.
  Mild, ///< A generic of the framework that is one of many places where a virtual call may go.
  Warm,
  Hot, ///< The entry assembly's, or reached from there by calls that can go to few other places.
};

/// For the methods that are not cold. `reachable` has been run.
std::unordered_map<Method *, Heat> estimateHeat(const Reachability &reachable, BodyProvider &provider,
                                                const std::filesystem::path &busyMethodList);

} // namespace monocc

#pragma once

#include "runtime/host/process.h"

#include <span>
#include <string_view>

namespace monocc {

/// Where the parts of one linked object are.
struct LinkedCode {
  const char *start;
  uint64_t size;
  char *entry;
  const void *unwindInfo;
  std::span<const runtime::TraceEntry> methods;
  std::span<const runtime::TraceEntry> calls;
  std::string_view block; ///< All of them.
};

/// For the objects, which are in the order of their addresses.
runtime::Frames framesAmong(std::span<const LinkedCode> objects, const char *returnAddress);

/// Points a stub from `writeImportStub` to the process's function of that name.
void bindImport(std::string_view name, char *writableStub);

} // namespace monocc

// libgcc's unwinder.
// NOLINTBEGIN(bugprone-reserved-identifier, readability-identifier-naming)
extern "C" void __register_frame(const void *), __register_frame_table(const void *), __deregister_frame(const void *);
// NOLINTEND(bugprone-reserved-identifier, readability-identifier-naming)

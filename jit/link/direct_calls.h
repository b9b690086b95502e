#pragma once

#include "jit/link/object_linker.h"

namespace monocc {

/// Lets calls between optimised methods skip the callee's stub. Optimised code is never replaced, so a call that has
/// been redirected to it stays right.
class DirectCalls {
public:
  explicit DirectCalls(LiveImage &image) : image(image) {}

  /// For a method whose optimised code has just been installed. It redirects the calls in that code, and those of it.
  void add(Method *method, std::span<const ObjectLinker::Call> calls);

private:
  LiveImage &image;
  boost::unordered_flat_map<const void *, std::vector<const char *>> waiting; ///< By the callee's stub.
};

} // namespace monocc

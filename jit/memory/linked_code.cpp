#include "jit/memory/linked_code.h"

#include "runtime/unwind/code_map.h"

#include <dlfcn.h>

namespace monocc {

runtime::Frames framesAmong(std::span<const LinkedCode> objects, const char *returnAddress) {
  auto after = std::ranges::upper_bound(objects, returnAddress, std::less(), &LinkedCode::start);
  return after == objects.begin() ? runtime::Frames()
                                  : runtime::findFrames(after[-1].methods, after[-1].calls, returnAddress);
}

void bindImport(std::string_view name, char *writableStub) {
  void *function = dlsym(RTLD_DEFAULT, std::string(name).c_str());
  if (!function)
    throw std::logic_error(fmt::format("generated code needs '{}', which the process lacks", name));
  // The slot follows the stub, so each process overwrites the one that was saved.
  std::memcpy(writableStub + sizeof function, static_cast<const void *>(&function), sizeof function);
}

} // namespace monocc

#pragma once

#include "jit/memory/live_image.h"

#include <functional>

namespace monocc {

/// Links objects into the arena with ORC.
class ObjectLinker {
public:
  /// Gives the address of a symbol that an object uses.
  using Resolver = std::function<void *(std::string_view name)>;

  explicit ObjectLinker(Arena &arena);
  ObjectLinker(const ObjectLinker &) = delete;
  ~ObjectLinker();

  struct Options {
    /// Its recursive calls go through the stub.
    bool countsRecursion;
    /// Its code goes where it can be freed.
    bool isTransient;
  };
  /// The object defines one method, `name`. Where it takes that method's address it gets the stub instead.
  LinkedCode link(std::string_view object, const std::string &name, Options options, const Resolver &resolve);

  struct Call {
    const char *place; ///< Of its branch edge.
    const char *callee;
  };
  /// The last object's direct calls and jumps to other objects.
  std::span<const Call> calls() const;
  /// Where a section of the last object went, for a debugger; 0 if nowhere.
  uint64_t sectionAddress(const std::string &name) const;

private:
  struct Session;
  std::unique_ptr<Session> session;
};

} // namespace monocc

// The file in which `monocc run --record` notes what a program reached by reflection. docs/reflection.md has the
// format.
#pragma once

#include "frontend/ir/symbol.h"
#include "frontend/types/type_system.h"

#include <functional>
#include <set>

namespace monocc {

struct Uses {
  std::vector<Assembly *> assemblies;
  std::vector<Type *> types;
  std::vector<Method *> methods;
  std::vector<Field *> fields;

  /// Adds a file's entries. One that the program no longer has is left out, with a warning.
  void read(const std::filesystem::path &file, TypeSystem &system, const std::function<void(const Error &)> &warn);
};

/// Adds to a file. Each new entry is appended at once, so a program that is killed loses none.
class UsesRecorder {
public:
  explicit UsesRecorder(const std::filesystem::path &file);

  void add(const Assembly &assembly);
  void add(const ir::Symbol &symbol);
  /// Adds the method only if it may belong to a recursion with growing generic arguments, which a build cuts short.
  void addIfDeep(Method *compiled);
  /// Sorts the file, and drops repeated lines.
  void tidy();

private:
  void add(std::string entry);

  std::filesystem::path file;
  std::set<std::string> entries;
  std::map<const MethodDefinition *, std::set<uint32_t>> nestings;
};

} // namespace monocc

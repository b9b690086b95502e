#pragma once

#include "frontend/types/type_system.h"

namespace monocc {

/// Tells which of a program's assemblies are those that the framework's image was made from.
class ImageAssemblies {
public:
  /// Describes the loaded assemblies, for the constructor.
  static std::string describe(TypeSystem &types);
  ImageAssemblies(std::string_view description, TypeSystem &types);

  /// Whether it is the same, and so are all that its code depends on.
  bool matches(Assembly &assembly);
  /// Only if that has been asked.
  std::optional<bool> verdictOn(Assembly &assembly) const;
  /// For a program that goes on from a snapshot, and so must not change its mind.
  void setVerdict(Assembly &assembly, bool isMatch) { verdicts[&assembly] = isMatch; }

private:
  struct Entry {
    std::string_view moduleId, contents;
    std::vector<std::string_view> dependencies;
  };
  const Entry *entryOf(const Assembly &assembly);
  bool isSame(Assembly &assembly);

  TypeSystem &types;
  ByteReader description;
  bool hasSameFrameworks;
  std::map<std::string_view, Entry> entries;
  std::map<Assembly *, bool> sameness, verdicts;
};

} // namespace monocc

#pragma once

#include "monocc/units/unit_cache.h"

namespace monocc {

/// The objects that a program's last build made of its packages' code. Elsewhere the cache knows those by their LLVM
/// IR, and lowering them only to find that key would be most of a rebuild.
class PackageObjects {
public:
  /// Once the program has been analysed. `context` stands for all that every unit depends on.
  PackageObjects(BodyProvider &provider, const ObjectCache &cache, const std::string &context);

  /// Nothing if the unit's code depends on the program's own, or if it is the framework's. It needs the front end.
  std::optional<std::string> keyOf(const Unit &unit);

  // These two are safe for any thread.
  std::optional<std::string> find(const std::string &key);
  void add(const std::string &key, std::string_view object);

  /// Keeps for the next build the objects that this one used. The destructor waits for that.
  void save();

private:
  bool isOwn(const Assembly &assembly) const {
    return !assembly.inFramework && !packageFiles.contains(assembly.path());
  }
  /// Fills in `packageFiles`, and gives text that changes with any of them. Nothing if one cannot be read.
  std::optional<std::string> findPackages();
  bool involvesOwn(Type *type);
  bool involvesOwn(Method *method);
  /// False if one of the targets is the program's own.
  bool describeCalls(Method *method, ProgramFacts &facts, std::string &description);
  bool packagesUseOwnCode() const;
  void write(const std::filesystem::path &path, ObjectPack::Writer writer) const;

  BodyProvider &provider;
  std::optional<std::filesystem::path> file; ///< None if nothing is to be kept.
  ObjectPack last;
  std::set<std::filesystem::path> packageFiles;
  std::string commonKey;
  boost::unordered_flat_map<Type *, bool> typesInvolvingOwn;

  std::mutex lock;
  std::vector<std::string> foundKeys;
  std::optional<ObjectPack::Writer> next; ///< Once something is new.
  std::future<void> saved;
};

} // namespace monocc

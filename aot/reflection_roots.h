#pragma once

#include "aot/reachability.h"
#include "frontend/uses/uses_file.h"

namespace monocc {

/// Decides what an executable must have because reflection may ask for it: what was recorded, and what the program's
/// own code suggests. docs/reflection.md lists the rules.
class ReflectionRoots {
public:
  ReflectionRoots(BodyProvider &provider, Reachability &reachable);

  /// Extends the search, which has finished with the program's own roots, until nothing is left to add.
  void run(Uses uses);

  /// Whether the program reads metadata at run time.
  bool needsMetadata() const { return can.readsMetadata; }
  /// Code and data that nothing but reflection may refer to.
  const std::vector<ir::Symbol> &symbols() const { return kept; }

private:
  /// What the program's reachable code can do. Each makes more of a type worth having.
  struct Abilities {
    bool readsMetadata, invokes, makesDelegates, interprets, readsAttributes, marshals;
    bool operator==(const Abilities &) const = default;
  };

  Abilities findAbilities() const;
  void addRecorded();
  void addEntryAssembly();
  void addAttributesOf(Assembly &assembly);
  void scan(Method *method);
  void addNamedMembers(Type *type, const std::unordered_set<std::string> &names, bool findsConstructors);
  void consider(Type *type, bool isNamedByUser);

  void expose(Type *type);
  void allocate(Type *type);
  void activate(Type *type);
  void addDelegate(Type *type);
  void addAttribute(Type *type);
  void addMethod(Method *method);
  void addField(Field *field);
  void keep(const ir::Symbol &symbol);
  /// What cannot be loaded is left out, and fails if the program does ask for it.
  static void attempt(const std::function<void()> &work);

  BodyProvider &provider;
  TypeSystem &types;
  Reachability &reachable;
  Uses recorded;
  Abilities can{};
  std::unordered_set<Type *> exposed;
  std::vector<ir::Symbol> kept;
  boost::unordered_flat_set<ir::Symbol> isKept;
};

} // namespace monocc

#pragma once

#include "aot/analysis/injected_services.h"
#include "aot/analysis/reachability.h"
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
  /// The parts of reflection that reachable code uses. Each one makes the build keep more members of a type.
  struct Capabilities {
    bool readsMetadata, invokes, makesDelegates, interprets, readsAttributes, marshals;
    bool operator==(const Capabilities &) const = default;
  };

  Capabilities findCapabilities() const;
  void addRecorded();
  void addEntryAssembly();
  void addAttributesOf(Assembly &assembly);
  void addAttributesOf(Type *type);
  void scan(Method *method);
  void addExpectedMethods(Type *type);
  void addJsonConverters(Assembly &serializer);
  void addNamedMembers(Type *type, const std::unordered_set<std::string> &names, bool findsConstructors);
  void addForType(Type *type, bool isNamedByUser);

  void addAllMembers(Type *type);
  void allocate(Type *type);
  /// Lets Activator make one, and reflection run its static constructor.
  void activate(Type *type);
  void addDelegate(Type *type);
  void addAttribute(Type *type);
  void addMethod(Method *method);
  void addField(Field *field);
  void keep(const ir::Symbol &symbol);
  /// What cannot be loaded is left out, and fails if the program does ask for it.
  static void ignoringLoadErrors(const std::function<void()> &work);

  BodyProvider &provider;
  TypeSystem &types;
  Reachability &reachable;
  Uses recorded;
  Capabilities can{};
  std::optional<InjectedServices> injected; ///< In an open executable.
  std::unordered_set<Type *> exposed, withExpectedMethods;
  std::vector<ir::Symbol> kept;
  boost::unordered_flat_set<ir::Symbol> isKept;
};

} // namespace monocc

#pragma once

#include "aot/analysis/families.h"
#include "frontend/import/body_provider.h"
#include "image/data_builder.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace monocc {

class LikelyCode;

/// Why a closed executable lacks the deeper instantiations of a generic recursion.
constexpr const char *endlessExpansion =
    "its generic arguments grow without end, and a closed executable holds only the first few levels";

/// Finds the methods that a program can run, by rapid type analysis over instantiated methods: a virtual call reaches
/// the overrides in the types that reachable code allocates.
class Reachability {
public:
  explicit Reachability(BodyProvider &provider);

  void addRoot(Method *method, const char *reason);
  /// As if reachable code named the symbol.
  void addRoot(const ir::Symbol &symbol, const char *reason);
  /// Objects of the type may be made from its record.
  void addConstructed(Type *type);
  void allowActivation(Type *type);
  void allowMarshalling(Type *type);
  /// Follows everything from the roots so far. Faults in the input go to `errors`, and the search goes on.
  void run();

  std::vector<Error> errors, warnings;
  /// For roots that the program may never use: a method that cannot be compiled just throws when it is called.
  bool toleratesErrors = false;

  /// If set, it is told after each method how many have been looked at.
  std::function<void(Method *, size_t)> onScanned;
  /// In an open executable, a method that this turns down gets only a stub, and what it would reach is not followed.
  LikelyCode *likelyCode = nullptr;

  /// Instantiations that the program is known to run, however deep they are.
  std::unordered_set<Method *> knownToRun;

  bool contains(Method *method) const { return nodes.contains(method); }

  /// In the order in which they were found.
  const std::vector<Method *> &methods() const { return order; }
  /// Those with only a stub that are not among them.
  const std::vector<Method *> &methodsLeftToJit() const { return leftToJit; }
  /// Every symbol that a reachable method names.
  const std::vector<ir::Symbol> &symbols() const { return named; }
  const std::vector<Type *> &constructedTypes() const { return constructed; }
  /// All those that convert to the type, and some more.
  std::span<Type *const> constructedInFamilyOf(Type *type) const;
  const TypeUse &useOf(Type *type) const;

  /// Where a virtual or interface call can go.
  std::span<Method *const> targetsOf(Method *declared) const;
  /// Whether it lies so deep in a generic recursion that few programs get there.
  bool isDeeplyExpanded(Method *method) const { return deeplyExpanded.contains(method); }
  /// "reached from A, by a call -> ...", from the root down to the method.
  std::string describePath(Method *method) const;

  struct Node {
    Method *requester; ///< Null for a root.
    const char *reason;
  };
  const Node &causeOf(Method *method) const { return nodes.at(method); }

private:
  void reach(Method *method, const char *reason, bool isDirect = false);
  bool exceedsExpansionBudget(Method *method);
  void import(Method *method);
  void scan(Method *method);
  void scan(const ir::Instruction &instruction);
  void construct(Type *type);
  void describeFields(Type *type);
  void reflect(Type *type);
  void activate();
  void callVirtual(Method *declared);
  void dispatch(Type *receiver, Method *declared, bool isDynamic = false);
  void initializeClass(Type *type);

  BodyProvider &provider;
  TypeSystem &types;
  Method *activator;
  std::vector<Type *> activatable;
  Method *current = nullptr;
  std::vector<Method *> order, leftToJit;
  size_t scanned = 0;
  boost::unordered_flat_map<Method *, Node> nodes;
  std::vector<ir::Symbol> named;
  boost::unordered_flat_set<ir::Symbol> isNamed;
  std::vector<Type *> constructed;
  std::unordered_map<Type *, TypeUse> uses;

  /// The constructed types of a family, and its methods that are called.
  struct Hierarchy {
    std::vector<Type *> receivers;
    std::vector<Method *> calls;
  };
  std::unordered_map<Family, Hierarchy, boost::hash<Family>> hierarchies;
  /// The classes that cast dynamically, and every call of an interface method, since any can arrive at them.
  Hierarchy dynamicHierarchy;
  std::unordered_map<Method *, std::vector<Method *>> targetsOfCall;
  std::unordered_map<const MethodDefinition *, unsigned> recursiveInstantiations;
  std::unordered_set<const MethodDefinition *> warnedOf;
  std::unordered_set<Method *> deeplyExpanded;
};

} // namespace monocc

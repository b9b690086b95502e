#pragma once

#include "aot/analysis/likely_code.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace monocc {

/// Guesses what dependency injection and its kin will invoke, so that an open executable starts without the JIT. A
/// class that code names with `typeof` is likely to be constructed, and an open generic class that it names is likely
/// to be instantiated for whichever of its interfaces such a constructor takes.
class InjectedServices {
public:
  struct Roots {
    std::function<void(Method *)> invoke;
    std::function<void(Type *)> allocate;
  };
  InjectedServices(LikelyCode &likely, Roots roots) : likely(likely), roots(std::move(roots)) {}

  void noteNamed(Type *type);

private:
  void provide(Type *type);
  void request(Type *type);

  LikelyCode &likely;
  Roots roots;
  boost::unordered_flat_set<Type *> provided, requested;
  /// By the definition of a generic service.
  struct Service {
    std::vector<TypeDefinition *> implementations;
    std::vector<Type *> requests;
  };
  std::unordered_map<TypeDefinition *, Service> services;
};

} // namespace monocc

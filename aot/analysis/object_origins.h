#pragma once

#include "frontend/import/body_provider.h"

#include <boost/unordered/unordered_flat_map.hpp>

namespace monocc {

/// Follows a reference back to the allocations that it may come from. It misses some and finds others that are
/// impossible, so its answers serve only for guarded devirtualisation.
class ObjectOrigins {
public:
  /// The method that a virtual call runs on an object of the type, or null if it has none.
  using Resolver = std::function<Method *(Type *receiver, Method *declared)>;
  using Allocations = std::vector<const ir::Instruction *>;

  ObjectOrigins(BodyProvider &provider, std::span<Method *const> program, Resolver resolve);

  /// Gives none if the search grows too long.
  Allocations allocationsOf(const ir::Function &body, ir::ValueId reference) const;

private:
  class Search;

  struct Site {
    const ir::Function *body;
    const ir::Instruction *instruction;
  };
  /// A static's symbol and offset, or else a field's type and offset. All arrays of a type are one place.
  using Place = std::pair<const void *, int64_t>;

  static std::optional<Place> placeOf(const ir::Function &body, const ir::Instruction &access);

  void noteAllocation(const ir::Instruction &allocation);

  BodyProvider &provider;
  Resolver resolve;
  /// For a class without subclasses, one allocation stands for all, and a reference of its type needs no search.
  boost::unordered_flat_map<Type *, const ir::Instruction *> soleAllocations;
  boost::unordered_flat_map<Place, std::vector<Site>> stores;
  boost::unordered_flat_map<std::pair<const ir::Function *, int64_t>, std::vector<ir::ValueId>> assignments;
  boost::unordered_flat_map<Method *, std::vector<Site>> callers;
};

} // namespace monocc

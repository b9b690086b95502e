#pragma once

#include "aot/analysis/reachability.h"
#include "monocc/target/target.h"

namespace monocc {

/// The data of an executable, which grows as compiled code turns out to need symbols.
class ProgramData {
public:
  ProgramData(TypeSystem &types, const Reachability &reachable, bool isOpen);

  const bool isOpen;
  DataImage image;
  /// For data that will never be written. Its pointers are dropped once they have been followed.
  bool isScratch = false;

  /// Defines a data symbol, and all the data that it leads to. Gives the methods that the new data points to.
  std::vector<Method *> require(const ir::Symbol &symbol);

  /// Adds the table of an instantiation that shares its code, and the data that it leads to.
  Location addRelativeTable(std::span<const ir::Symbol> symbols);

  /// Adds the ProgramRecord, which lists the literals and libraries required so far. Gives methods likewise.
  std::vector<Method *> requireProgramRecord(Method *main, const Target &target);

  /// For an instrumented program, once all its data is there: the names of its types so far, and of the methods.
  void addSampledNames(std::span<Method *const> methods);

  /// All that have been followed.
  size_t pointerCount() const { return followed + dropped; }
  /// In the order of their definitions.
  const std::vector<ir::Symbol> &symbols() const { return defined; }
  Location locationOf(const ir::Symbol &symbol) const { return locations.at(symbol); }
  bool isConstructed(Type *type) const { return reachable.useOf(type).isConstructed; }

private:
  const TypeUse &useOf(Type *type);
  void define(const ir::Symbol &symbol);
  std::vector<Method *> followPointers();
  Location embeddedLibraries();
  Location cpuFeatures(const Target &target);

  TypeSystem &types;
  const Reachability &reachable;
  TypeUse use;
  DataBuilder builder;
  boost::unordered_flat_map<ir::Symbol, Location> locations;
  std::vector<ir::Symbol> defined;
  size_t followed = 0, dropped = 0;
};

} // namespace monocc

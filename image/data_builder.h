#pragma once

#include "image/data_image.h"

#include <functional>

namespace monocc {

/// What a program does with a type, which decides what its record must lead to.
struct TypeUse {
  struct KeyedTarget {
    Method *declared, *target; ///< The target is null if the type has no single implementation.
  };

  bool isConstructed = false;
  bool describesFields = false; ///< For the default Equals and GetHashCode.
  bool bindsKeysLater = false;  ///< The JIT fills its dispatch table as calls are made.
  bool hasVector = false;       ///< The program has a one-dimensional array of it.
  bool canBeActivated = false;  ///< By Activator, from its Type alone.
  bool runsStaticConstructor = false;
  bool isPartial = false;         ///< The JIT may yet find more uses, so the record has room for them all.
  bool isMarshalled = false;      ///< By Marshal, from its Type alone.
  std::vector<Method *> slots;    ///< Its vtable. Null where no call can arrive.
  std::vector<KeyedTarget> keyed; ///< Its dispatch table.
};

/// Whether an object can have the type, as a box if need be, or calls can be looked up in its record.
bool canBeConstructed(Type *type);

/// Lays out the data behind symbols, in the forms of contract/records.h.
class DataBuilder {
public:
  DataBuilder(TypeSystem &types, DataImage &image, std::function<const TypeUse &(Type *)> useOf)
      : types(types), image(image), useOf(std::move(useOf)) {}

  /// For any symbol but code. The symbols that the data points to are left to the caller.
  Location define(const ir::Symbol &symbol);

  /// A list of FieldRecords.
  Location fieldRecords(Type *type);

private:
  // type_records.cpp
  Location typeRecord(Type *type);
  void describeReferences(Location place, Type *type);
  void linkRelatives(Location record, Type *type);
  void linkBehaviour(Location record, Type *type, const TypeUse &use);
  Location handleList(const std::vector<Type *> &list);
  Location dispatchTable(const TypeUse &use);
  Location definitionRecord(Type *type);
  Location enumRecord(Type *type);
  void pointToHandle(Location place, Type *type);

  Location assemblyRecord(Assembly &assembly);
  Location staticField(Field *field);
  Location stringLiteral(const std::u16string &text);
  Location object(Type *type, uint64_t size);

  TypeSystem &types;
  DataImage &image;
  std::function<const TypeUse &(Type *)> useOf;
  // A collection and its interfaces have the same arguments, and all enums the same targets.
  boost::unordered_flat_map<std::vector<Type *>, Location> handleLists;
  boost::unordered_flat_map<std::vector<Method *>, Location> dispatchTables; ///< By their keys and targets in turn.
};

/// Whether two values of the struct are equal exactly when their bytes are.
bool hasComparableBits(Type *type);

} // namespace monocc

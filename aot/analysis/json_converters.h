#pragma once

#include "frontend/types/type_system.h"

#include <boost/unordered/unordered_flat_set.hpp>

namespace monocc {

/// Guesses the converters that System.Text.Json will instantiate by reflection. Each brings a hundred methods with it,
/// which an open executable would otherwise compile during its first request.
class JsonConverters {
public:
  /// Whether reachable code that makes this type shows that the serialiser uses reflection.
  static bool isFactory(Type *type);

  JsonConverters(Assembly &serializer, std::function<void(Method *)> invoke)
      : serializer(serializer), invoke(std::move(invoke)) {}

  /// For the data in the signatures of a type's methods, which include its properties and its request handlers.
  void addForMethodsOf(Type *type);

private:
  void addFor(Type *type);
  void addForObject(Type *type);
  void add(std::string_view converter, const std::vector<Type *> &arguments);

  Assembly &serializer;
  std::function<void(Method *)> invoke;
  boost::unordered_flat_set<Type *> seen;
  size_t count = 0;
};

} // namespace monocc

#pragma once

#include "frontend/ir/function.h"
#include "jit/memory/live_image.h"

#include <unordered_set>

namespace monocc {

/// An open executable's type records have only what the compiled code needs. Before new code can run, this gives them
/// what that needs too, so that a type has one record whoever made it, and no call ever finds an empty slot.
class PartialRecords {
public:
  PartialRecords(LiveImage &image, const CompiledSymbols &compiled,
                 std::span<const reflection::HierarchyEntry> hierarchies)
      : image(image), compiled(compiled), entries(hierarchies) {}

  /// For the objects that the body makes, and the virtual calls that it makes.
  void prepareFor(const ir::Function &body);
  /// Does nothing unless the record is partial.
  void complete(runtime::TypeRecord *record);

private:
  void prepareToAllocate(Type *type);
  void prepareToCall(Method *declared);
  /// The types that the executable allocates, and that have the definition as a base class or an interface.
  std::vector<runtime::TypeRecord *> receiversOf(TypeDefinition &definition);
  void *codeOf(Method *method) { return method ? image.addressOf(ir::Symbol::code(method)) : nullptr; }

  LiveImage &image;
  const CompiledSymbols &compiled;
  std::span<const reflection::HierarchyEntry> entries;
  boost::unordered_flat_map<const void *, runtime::TypeRecord *const *> hierarchies;
  std::unordered_set<Method *> preparedCalls;
};

} // namespace monocc

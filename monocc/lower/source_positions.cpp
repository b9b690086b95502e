#include "monocc/lower/source_positions.h"

#include "frontend/types/type_system.h"

#include <llvm/IR/Function.h>

namespace monocc {
namespace {

/// .NET leaves out thunks, its own helpers, and methods that are marked as hidden or as aggressively inlined.
bool isHidden(Method *method) {
  constexpr QualifiedName hidden{"System.Diagnostics", "StackTraceHiddenAttribute"};
  if (method->role != Method::Role::Declared)
    return true;
  const MethodDefinition &definition = *method->definition;
  return &definition.owner.assembly == &method->owner->system.runtimeLibrary() ||
         method->hasImplFlag(MethodImplFlags::aggressiveInlining) || definition.hasAttribute(hidden) ||
         definition.owner.hasAttribute(hidden);
}

} // namespace

SourcePositions::SourcePositions(llvm::DIBuilder &builder, llvm::Function &function, Method *method)
    : builder(builder) {
  Assembly *assembly = method->role == Method::Role::Declared ? &method->definition->owner.assembly : nullptr;
  if (SourceMap *map = assembly ? assembly->sourceMap() : nullptr)
    points = map->pointsOf(method->definition->token.row());
  llvm::DIFile *file = builder.createFile(points.empty() ? "" : points[0].file, assembly ? assembly->name : "");
  scope = builder.createFunction(file, isHidden(method) ? "" : (method->isAsync() ? "\t" : "") + method->traceName(),
                                 "", file, 0, builder.createSubroutineType({}), 0, llvm::DINode::FlagZero,
                                 llvm::DISubprogram::SPFlagDefinition);
  function.setSubprogram(scope);
}

llvm::DILocation *SourcePositions::at(uint32_t ilOffset) const {
  auto after = std::ranges::upper_bound(points, ilOffset, {}, &SequencePoint::ilOffset);
  if (after == points.begin())
    return llvm::DILocation::get(scope->getContext(), 0, 0, scope);
  // A constructor has the field initialisers of every part of a partial class.
  const SequencePoint &point = after[-1];
  llvm::DIScope *place = scope;
  if (point.file != points[0].file)
    place = builder.createLexicalBlockFile(scope, builder.createFile(point.file, scope->getDirectory()));
  return llvm::DILocation::get(scope->getContext(), point.line, 0, place);
}

} // namespace monocc

#include "monocc/lower/source_positions.h"

#include "frontend/types/type_system.h"

#include <llvm/IR/Function.h>

namespace monocc {
namespace {

/// The line that a PDB gives to code which has none.
constexpr unsigned hiddenLine = 0xFEEFEE;

/// .NET leaves out thunks, its own helpers, and methods that are marked as hidden or as aggressively inlined.
bool isHidden(Method *method) {
  constexpr QualifiedName hidden{"System.Diagnostics", "StackTraceHiddenAttribute"};
  if (!method->isProper())
    return true;
  const MethodDefinition &definition = *method->definition;
  return &definition.owner.assembly == &method->owner->system.runtimeLibrary() ||
         method->hasImplFlag(MethodImplFlags::aggressiveInlining) || definition.hasAttribute(hidden) ||
         definition.owner.hasAttribute(hidden);
}

/// `Namespace.Type.`
std::string qualifierOf(Method *method) {
  std::string name = method->definition->owner.fullName() + '.';
  std::ranges::replace(name, '/', '.');
  return name;
}

/// `Namespace.Type.Method`, which a debugger follows with the arguments.
std::string debuggerName(Method *method) {
  return method->role == Method::Role::Declared ? qualifierOf(method).append(method->name()) : method->symbolName();
}

/// The `type` and the `method` of its Frame. A state machine's method is named as one of the type around it.
std::pair<std::string, std::string> splitTraceName(Method *method) {
  if (isHidden(method))
    return {};
  std::string name = method->traceName(), qualifier = qualifierOf(method);
  auto split = std::ranges::mismatch(name, qualifier).in1;
  return {{name.begin(), split}, (method->isAsync() ? "\t" : "") + std::string(split, name.end())};
}

llvm::MDNode *annotation(llvm::LLVMContext &context, llvm::StringRef key, llvm::StringRef value) {
  return llvm::MDNode::get(context, {llvm::MDString::get(context, key), llvm::MDString::get(context, value)});
}

} // namespace

SourcePositions::SourcePositions(ModuleContext &module, llvm::Function &function, const ir::Function &body)
    : module(module), body(body) {
  Method *method = body.method;
  llvm::DIBuilder &builder = module.debugInfo;
  bool emitsDwarf = module.options.unit.emitsDwarf;
  Assembly *assembly = method->isProper() ? &method->definition->owner.assembly : nullptr;
  if (SourceMap *map = assembly ? assembly->sourceMap() : nullptr) {
    points = map->pointsOf(method->definition->token.row());
    if (emitsDwarf && !points.empty())
      scopes = readLocalScopes(map->bytes(), method->definition->token.row());
  }
  llvm::DIFile *file = builder.createFile(points.empty() ? "" : points[0].file, "");
  unsigned line = emitsDwarf && !points.empty() ? points[0].line : 0;
  auto [typePart, methodPart] = splitTraceName(method);
  // Without a linkage name, gdb would make one up from the parameters' types.
  std::string name = emitsDwarf ? debuggerName(method) : "";
  subprogram = builder.createFunction(
      file, name, name, file, line, emitsDwarf ? signature() : builder.createSubroutineType({}), line,
      llvm::DINode::FlagPrototyped, llvm::DISubprogram::SPFlagDefinition, nullptr, nullptr, nullptr,
      builder.getOrCreateArray({annotation(module.context, "assembly", assembly ? assembly->name : ""),
                                annotation(module.context, "type", typePart),
                                annotation(module.context, "method", methodPart)}));
  function.setSubprogram(subprogram);
  openScopes();
}

Frame frameOf(const llvm::DILocation &location) {
  llvm::DINodeArray annotations = location.getScope()->getSubprogram()->getAnnotations();
  auto valueAt = [&](unsigned index) {
    return llvm::cast<llvm::MDString>(llvm::cast<llvm::MDNode>(annotations->getOperand(index))->getOperand(1))
        ->getString();
  };
  return annotations && location.getLine() != hiddenLine ? Frame{valueAt(0), valueAt(1), valueAt(2)} : Frame{};
}

llvm::DISubroutineType *SourcePositions::signature() {
  const Signature &flat = body.method->flatSignature();
  // A debugger would look for a struct result where C puts it.
  bool showsResult = ir::kindOf(flat.result) != ir::Kind::Struct;
  llvm::SmallVector<llvm::Metadata *> types{showsResult ? module.debugTypes.typeOf(flat.result) : nullptr};
  for (Type *parameter : flat.parameters)
    types.push_back(module.debugTypes.typeOf(parameter));
  return module.debugInfo.createSubroutineType(module.debugInfo.getOrCreateTypeArray(types));
}

void SourcePositions::openScopes() {
  std::vector<size_t> open;
  for (const LocalScope &scope : scopes) {
    while (!open.empty() && !scopes[open.back()].holds(scope.start))
      open.pop_back();
    // The outermost is the whole method.
    llvm::DILocalScope *block = subprogram;
    if (!open.empty())
      block = module.debugInfo.createLexicalBlock(blocks[open.back()], subprogram->getFile(), 0, 0);
    open.push_back(blocks.size());
    blocks.push_back(block);
  }
}

llvm::DILocation *SourcePositions::prologue() const {
  // With a line, a breakpoint on the method would stop before its arguments can be read.
  return module.options.unit.emitsDwarf ? llvm::DILocation::get(module.context, 0, 0, subprogram) : at(0);
}

llvm::DILocation *SourcePositions::unseen() const {
  return llvm::DILocation::get(module.context, hiddenLine, 0, subprogram);
}

llvm::DILocation *SourcePositions::at(uint32_t ilOffset) const {
  auto after = std::ranges::upper_bound(points, ilOffset, {}, &SequencePoint::ilOffset);
  if (after == points.begin())
    return llvm::DILocation::get(module.context, 0, 0, subprogram);
  size_t index = std::ranges::upper_bound(scopes, ilOffset, {}, &LocalScope::start) - scopes.begin();
  while (index > 0 && !scopes[index - 1].holds(ilOffset))
    --index;
  llvm::DIScope *place = index > 0 ? blocks[index - 1] : subprogram;
  // A constructor has the field initialisers of every part of a partial class.
  const SequencePoint &point = after[-1];
  if (point.file != points[0].file)
    place = module.debugInfo.createLexicalBlockFile(place, module.debugInfo.createFile(point.file, ""));
  return llvm::DILocation::get(module.context, point.line, 0, place);
}

void SourcePositions::describeVariables(std::span<llvm::Value *const> addresses, llvm::BasicBlock *entry) {
  llvm::DIBuilder &builder = module.debugInfo;
  auto declare = [&](size_t local, llvm::DILocalVariable *variable) {
    builder.insertDeclare(addresses[local], variable, builder.createExpression(),
                          llvm::DILocation::get(module.context, 0, 0, variable->getScope()), entry);
  };
  size_t parameterCount = body.method->flatSignature().parameters.size();
  for (size_t index = 0; index < parameterCount; ++index) {
    const ir::Local &parameter = body.locals[index];
    // A struct's `this` is a byref, but a debugger wants a pointer.
    Type *type = parameter.name == "this" && parameter.type->isByRef()
                     ? module.provider.types.pointer(parameter.type->element)
                     : parameter.type;
    declare(index, builder.createParameterVariable(
                       subprogram, parameter.name.empty() ? fmt::format("arg{}", index) : parameter.name, index + 1,
                       subprogram->getFile(), 0, module.debugTypes.typeOf(type), /*AlwaysPreserve=*/true));
  }
  for (auto [scope, block] : llvm::zip_equal(scopes, blocks))
    for (auto [slot, name] : scope.variables)
      if (size_t local = parameterCount + slot; local < body.locals.size())
        declare(local, builder.createAutoVariable(block, name, subprogram->getFile(), 0,
                                                  module.debugTypes.typeOf(body.locals[local].type),
                                                  /*AlwaysPreserve=*/true));
}

} // namespace monocc

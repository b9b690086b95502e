#include "monocc/lower/module_context.h"

#include "contract/records.h"
#include "frontend/types/layout.h"
#include "monocc/lower/function_context.h"
#include "monocc/markers/markers.h"

#include <llvm/IR/Constants.h>
#include <llvm/Support/ModRef.h>

namespace monocc {
namespace {

using llvm::Attribute;

void describeEffects(llvm::Function &function, NativeHelper::Effects effects) {
  llvm::LLVMContext &context = function.getContext();
  switch (effects) {
  case NativeHelper::Any: break;
  case NativeHelper::NoReturn: function.setDoesNotReturn(); break;
  case NativeHelper::NewObject:
    // An object that is never read need not be made. An array must be: its length may be at fault.
    function.setMemoryEffects(llvm::MemoryEffects::inaccessibleMemOnly() |
                              llvm::MemoryEffects::argMemOnly(llvm::ModRefInfo::Ref));
    function.addFnAttr(Attribute::getWithAllocKind(context, llvm::AllocFnKind::Alloc | llvm::AllocFnKind::Zeroed));
    function.addFnAttr("alloc-family", "monocc");
    [[fallthrough]];
  case NativeHelper::NewArray:
    function.setReturnDoesNotAlias();
    function.addRetAttr(Attribute::NonNull);
    function.addRetAttr(Attribute::getWithAlignment(context, llvm::Align(granuleSize)));
    function.addRetAttr(Attribute::getWithDereferenceableBytes(context, granuleSize));
    break;
  case NativeHelper::ThreadAddress:
    function.setDoesNotAccessMemory();
    function.setDoesNotThrow();
    function.setWillReturn();
    function.addRetAttr(Attribute::NonNull);
    break;
  case NativeHelper::WritesBlock:
    function.setOnlyAccessesInaccessibleMemOrArgMem();
    function.setDoesNotThrow();
    function.setWillReturn();
    for (llvm::Argument &argument : function.args())
      if (argument.getType()->isPointerTy())
        argument.addAttr(Attribute::getWithCaptureInfo(context, llvm::CaptureComponents::Address));
    break;
  }
}

/// The out-of-line parts of a cast, which must not make the optimiser forget what it knows of memory.
bool isTypeTest(Method *method) {
  auto is = [&](const ManagedHelper &helper) {
    return method->name() == helper.name && method == method->owner->system.helper(helper);
  };
  return is(managed::Casts::IsAssignable) || is(managed::Casts::AsInterface);
}

/// The contents of a short literal, so that comparisons with it fold.
llvm::Constant *literalContents(ModuleContext &module, const std::u16string &text) {
  constexpr size_t maxVisibleLength = 32;
  if (text.size() > maxVisibleLength || !module.options.isOptimized)
    return nullptr;
  std::vector<uint16_t> characters(text.begin(), text.end());
  characters.push_back(0);
  return llvm::ConstantStruct::getAnon(
      {module.address(ir::Symbol::record(module.provider.types.primitive(ElementType::String))),
       llvm::ConstantInt::get(llvm::Type::getInt32Ty(module.context), text.size()),
       llvm::ConstantDataArray::get(module.context, characters)});
}

} // namespace

ModuleContext::ModuleContext(llvm::Module &module, BodyProvider &provider, const LoweringOptions &options)
    : module(module), context(module.getContext()), provider(provider), options(options), aliasing(context),
      staticValues(provider, context), debugInfo(module), pointerType(llvm::PointerType::getUnqual(context)) {
  module.addModuleFlag(llvm::Module::Warning, "Debug Info Version", llvm::DEBUG_METADATA_VERSION);
  // Of the languages that gdb knows, C++ is the nearest: it finds a field by its name alone, through `this`.
  debugInfo.createCompileUnit(llvm::dwarf::DW_LANG_C_plus_plus, debugInfo.createFile("monocc", ""), "monocc",
                              options.isOptimized, "", 0, "",
                              options.unit.emitsDwarf ? llvm::DICompileUnit::FullDebug : llvm::DICompileUnit::NoDebug);
  if (options.unit.shared)
    for (auto [index, symbol] : llvm::enumerate(options.unit.shared->table))
      tablePlaces[symbol] = index * sizeof(int32_t);
}

const abi::Shape &ModuleContext::shapeOf(Type *type) {
  auto [entry, isNew] = shapes.try_emplace(type);
  if (isNew)
    entry->second = abi::shapeOf(type, context);
  return entry->second;
}

llvm::Function *ModuleContext::declare(const std::string &name, const abi::FunctionAbi &abi) {
  auto *function = llvm::Function::Create(abi.type, llvm::GlobalValue::ExternalLinkage, name, module);
  function->setVisibility(llvm::GlobalValue::HiddenVisibility);
  function->setCallingConv(abi.convention);
  function->setAttributes(abi.attributes);
  return function;
}

llvm::Function *ModuleContext::function(Method *method) {
  ir::Symbol symbol = ir::Symbol::code(method);
  if (auto known = symbols.find(symbol); known != symbols.end())
    return llvm::cast<llvm::Function>(known->second);
  llvm::Function *function = declare(linkName(symbol), abi::functionAbi(method->flatSignature(), module));
  // Asking would make a continuation's body, which is seldom needed.
  if (options.isOptimized && !method->isContinuation() && provider.neverReturns(method))
    function->setDoesNotReturn();
  if (options.isOptimized && isTypeTest(method)) {
    function->setMemoryEffects(llvm::MemoryEffects::readOnly() | llvm::MemoryEffects::inaccessibleMemOnly());
    function->setDoesNotThrow();
    function->setWillReturn();
  }
  symbols[symbol] = function;
  return function;
}

llvm::Function *ModuleContext::function(const NativeHelper &helper) {
  if (llvm::Function *known = module.getFunction(helper.name))
    return known;

  Signature signature = provider.types.helper(helper)->flatSignature();
  signature.kind = CallKind::Unmanaged;
  auto *function = llvm::Function::Create(abi::functionAbi(signature, module).type, llvm::GlobalValue::ExternalLinkage,
                                          helper.name, module);
  describeEffects(*function, helper.effects);
  // LLVM would fold `cbrtf` and its kin in double precision.
  if (function->getReturnType()->isFloatTy())
    function->addFnAttr(Attribute::NoBuiltin);
  return function;
}

llvm::GlobalVariable *ModuleContext::declareData(const ir::Symbol &symbol) {
  using Kind = ir::Symbol::Kind;
  Layout layout{pointerSize, pointerSize};
  if (symbol.kind() == Kind::Static)
    layout = staticBlockOf(symbol.field()).layout;
  else if (symbol.kind() == Kind::Type)
    layout.size = sizeof(runtime::TypeRecord);
  llvm::Constant *contents = symbol.kind() == Kind::String ? literalContents(*this, symbol.text()) : nullptr;
  llvm::Type *type = contents ? contents->getType() : llvm::ArrayType::get(llvm::Type::getInt8Ty(context), layout.size);
  bool isConstant =
      symbol.kind() == Kind::String || (symbol.kind() == Kind::Static && symbol.field()->hasInitialData() &&
                                        (symbol.field()->flags & FieldFlags::initOnly));
  auto linkage = contents ? llvm::GlobalValue::AvailableExternallyLinkage : llvm::GlobalValue::ExternalLinkage;
  auto *global = new llvm::GlobalVariable(module, type, isConstant, linkage, contents, linkName(symbol));
  global->setVisibility(llvm::GlobalValue::HiddenVisibility);
  global->setAlignment(llvm::Align(std::min(layout.alignment, pointerSize)));
  if (symbol.kind() == Kind::ClassState)
    global->addAttribute(classStateAttribute);
  return global;
}

llvm::Constant *ModuleContext::address(const ir::Symbol &symbol) {
  if (symbol.kind() == ir::Symbol::Kind::Code)
    return function(symbol.method());
  if (symbol.kind() == ir::Symbol::Kind::Runtime)
    return function(nativeHelperNamed(symbol.method()->name()));
  if (auto known = symbols.find(symbol); known != symbols.end())
    return known->second;
  llvm::GlobalVariable *global = declareData(symbol);
  return symbols[symbol] = global;
}

std::optional<uint32_t> ModuleContext::placeInTable(const ir::Symbol &symbol) const {
  auto found = tablePlaces.find(symbol);
  return found == tablePlaces.end() ? std::nullopt : std::optional(found->second);
}

llvm::Function *ModuleContext::define(Method *method) {
  const std::optional<SharedCode> &shared = options.unit.shared;
  llvm::Function *defined =
      shared ? declare(shared->name, abi::functionAbi(method->flatSignature(), module, /*hasHidden=*/true))
             : function(method);
  // A type test's cache is out of reach only in other modules than its own.
  if (isTypeTest(method))
    defined->removeFnAttr(Attribute::Memory);
  FunctionContext::lowerMethod(*this, provider.bodyOf(method), *defined);
  return defined;
}

} // namespace monocc

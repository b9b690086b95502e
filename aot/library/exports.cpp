#include "aot/library/exports.h"

#include "aot/library/c_names.h"
#include "frontend/support/text.h"
#include "monocc/abi/convention.h"
#include "monocc/abi/link_names.h"

#include <llvm/IR/IRBuilder.h>

namespace monocc {
namespace {

std::optional<std::string_view> readText(ByteReader &blob) {
  constexpr uint8_t null = 0xFF;
  if (blob.peek() != null)
    return asText(blob.take(blob.compressed()));
  blob.take(1);
  return std::nullopt;
}

/// The attribute has two named arguments (ECMA-335 II.23.3): the text `EntryPoint`, and the types `CallConvs`.
std::optional<std::string_view> entryPointIn(ByteReader blob) {
  for (auto count = blob.read<uint16_t>(); count > 0; --count) {
    blob.take(1);
    bool isArray = blob.read<ElementType>() == ElementType::Vector;
    blob.take(isArray);
    if (readText(blob) == "EntryPoint")
      return readText(blob);
    for (int32_t length = isArray ? blob.read<int32_t>() : 1; length > 0; --length)
      readText(blob);
  }
  return std::nullopt;
}

} // namespace

std::vector<Export> findExports(Assembly &assembly) {
  std::vector<Export> exports;
  for (uint32_t row : assembly.metadata.rows(Table::MethodDef)) {
    MethodDefinition &definition = assembly.methodDefinition(row);
    std::optional<ByteReader> attribute = assembly.metadata.attribute(
        definition.token, {"System.Runtime.InteropServices", "UnmanagedCallersOnlyAttribute"});
    std::optional<std::string_view> name = attribute ? entryPointIn(*attribute) : std::nullopt;
    if (!name)
      continue;

    auto refuse = [&](std::string_view cause) {
      throw Error("{}: '{}:{}' cannot be exported as {}: {}", assembly.path(), definition.owner.fullName(),
                  definition.name, inQuotes(toUtf16(*name)), cause);
    };
    if (asIdentifier(*name) != *name)
      refuse("that is not a name that C and C++ can call");
    if (auto other = std::ranges::find(exports, *name, &Export::name); other != exports.end())
      refuse(fmt::format("'{}' has that name", other->method->symbolName()));
    if (!definition.isStatic() || !definition.owner.genericParameters.empty() ||
        definition.formalSignature().genericCount)
      refuse("it must be static and not generic");

    Method *method = assembly.system.method(definition.owner.openType(), definition);
    std::vector<Type *> types = method->signature().parameters;
    types.push_back(method->signature().result);
    for (Type *type : types)
      if (type->storage().hasReferences)
        refuse(fmt::format("C cannot pass a '{}'", type->name()));
    exports.push_back({std::string(*name), method});
  }
  return exports;
}

std::vector<Export> libraryExports(Assembly &assembly) {
  std::vector<Export> exports = findExports(assembly);
  if (exports.empty())
    throw Error("{}: it exports nothing", assembly.path())
        .note("mark static methods with [UnmanagedCallersOnly(EntryPoint = ...)]");
  return exports;
}

std::string emitExportStubs(std::span<const Export> exports, MethodCompiler &compiler) {
  llvm::LLVMContext context;
  llvm::Module module("exports", context);
  module.setTargetTriple(compiler.machine(OptLevel::Less).getTargetTriple());
  module.setDataLayout(compiler.machine(OptLevel::Less).createDataLayout());

  llvm::IRBuilder<> builder(context);
  llvm::FunctionCallee start = module.getOrInsertFunction(native::monocc_library_start.name, builder.getVoidTy());
  for (const Export &exported : exports) {
    abi::FunctionAbi abi = abi::functionAbi(exported.entry()->flatSignature(), module);
    auto *stub = llvm::Function::Create(abi.type, llvm::GlobalValue::ExternalLinkage, exported.name, module);
    stub->setAttributes(abi.attributes);
    stub->setUWTableKind(llvm::UWTableKind::Async);

    builder.SetInsertPoint(llvm::BasicBlock::Create(context, "entry", stub));
    builder.CreateCall(start);
    llvm::CallInst *call =
        builder.CreateCall(module.getOrInsertFunction(linkName(ir::Symbol::code(exported.entry())), abi.type),
                           llvm::SmallVector<llvm::Value *>(llvm::make_pointer_range(stub->args())));
    call->setAttributes(abi.attributes);
    builder.CreateRet(call->getType()->isVoidTy() ? nullptr : call);
  }
  return compiler.emitObject(module, OptLevel::Less);
}

} // namespace monocc

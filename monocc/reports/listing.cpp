#include "monocc/reports/listing.h"

#include "monocc/abi/convention.h"

#include <llvm/IR/AttributeMask.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Linker/Linker.h>

namespace monocc {
namespace {

/// Names blocks and values as Mono does, and drops the marks that say nothing about what a function computes.
void tidy(llvm::Function &function) {
  function.setVisibility(llvm::GlobalValue::DefaultVisibility);
  function.setDSOLocal(function.hasLocalLinkage());
  function.setUnnamedAddr(llvm::GlobalValue::UnnamedAddr::None);
  function.setSection("");
  if (function.isIntrinsic())
    return;
  // What LLVM has inferred about values; what belongs to the convention stays.
  llvm::AttributeMask inferred;
  for (auto kind : {llvm::Attribute::NoUndef, llvm::Attribute::NoFPClass, llvm::Attribute::Range})
    inferred.addAttribute(kind);
  function.removeRetAttrs(inferred);
  for (llvm::Argument &argument : function.args())
    argument.removeAttrs(inferred);

  for (llvm::BasicBlock &block : function) {
    block.setName("");
    for (llvm::Instruction &instruction : block)
      if (instruction.hasName())
        instruction.setName("");
  }
  unsigned blocks = 0, values = 0;
  for (llvm::BasicBlock &block : function) {
    block.setName("BB" + llvm::Twine(blocks++));
    for (llvm::Instruction &instruction : block) {
      if (!instruction.getType()->isVoidTy())
        instruction.setName("t" + llvm::Twine(++values));
      auto *call = llvm::dyn_cast<llvm::CallInst>(&instruction);
      if (call && (call->isNoTailCall() || call->getIntrinsicID()))
        call->setTailCallKind(llvm::CallInst::TCK_None);
      if (call)
        call->removeRetAttrs(inferred);
    }
  }
}

/// Outside quotes, so that a name or a literal that contains the word is left alone.
std::string renameConvention(std::string_view text) {
  std::string word = fmt::format(" {} ", abi::stockSpelling), result;
  bool isQuoted = false;
  while (!text.empty()) {
    if (!isQuoted && text.starts_with(word)) {
      result += fmt::format(" {} ", abi::ownSpelling);
      text.remove_prefix(word.size());
      continue;
    }
    isQuoted ^= text.front() == '"';
    result += text.front();
    text.remove_prefix(1);
  }
  return result;
}

} // namespace

std::string listUnits(std::span<const Unit> units, ListingFormat format, MethodCompiler &compiler,
                      BodyProvider &provider) {
  std::string text;
  if (format == ListingFormat::Ir) {
    for (const Unit &unit : units)
      text += ir::print(provider.bodyOf(unit.method)) + '\n';
    return text;
  }
  llvm::LLVMContext context;
  llvm::Module all("monocc", context);
  llvm::Linker linker(all);
  for (const Unit &unit : units) {
    std::unique_ptr<llvm::Module> module = compiler.lower(unit, provider, context);
    compiler.optimize(*module, unit.level);
    llvm::StripDebugInfo(*module);
    if (linker.linkInModule(std::move(module)))
      throw std::logic_error("the modules of two methods do not link");
  }
  if (format == ListingFormat::Assembly)
    return compiler.emitAssembly(all, units.front().level);
  return listModule(all, format);
}

std::string listModule(llvm::Module &module, ListingFormat format) {
  for (llvm::Function &function : module)
    tidy(function);
  std::string text;
  llvm::raw_string_ostream(text) << module;
  return format == ListingFormat::Mono ? renameConvention(text) : text;
}

} // namespace monocc

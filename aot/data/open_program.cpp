#include "aot/data/open_program.h"

#include "contract/reflection_records.h"
#include "monocc/abi/link_names.h"
#include "monocc/units/object_templates.h"

#include <llvm/ADT/MapVector.h>

namespace monocc {

using namespace reflection;

void addOpenProgramRecord(ProgramData &data, const Target &target, const std::string &compilerId, bool fastMath,
                          bool hasEvents) {
  llvm::MapVector<TypeDefinition *, std::vector<Referent>> hierarchies;
  for (const ir::Symbol &symbol : data.symbols()) {
    if (symbol.kind() != ir::Symbol::Kind::Type || !data.isConstructed(symbol.type()) || symbol.type()->isInterface())
      continue;
    llvm::SmallVector<TypeDefinition *> ancestors;
    for (Type *type = symbol.type(); type; type = type->base())
      ancestors.push_back(type->definition);
    for (Type *interface : symbol.type()->interfaces())
      if (!llvm::is_contained(ancestors, interface->definition))
        ancestors.push_back(interface->definition);
    for (TypeDefinition *ancestor : ancestors)
      if (ancestor)
        hierarchies[ancestor].emplace_back(symbol);
  }

  DataImage &image = data.image;
  Location record =
      image.add(Segment::Constant, OpenProgramRecord{.hierarchyCount = static_cast<uint32_t>(hierarchies.size()),
                                                     .fastMath = fastMath,
                                                     .hasEvents = hasEvents});
  image.labels.emplace_back(openProgramSymbol, record);
  image.point(record + offsetof(OpenProgramRecord, compilerId), image.text(compilerId));
  image.point(record + offsetof(OpenProgramRecord, cpu), image.text(target.cpu()));
  image.point(record + offsetof(OpenProgramRecord, cpuFeatures), image.text(target.features()));

  Location entry = image.allocate(Segment::Constant, hierarchies.size() * sizeof(HierarchyEntry));
  image.point(record + offsetof(OpenProgramRecord, hierarchies), entry);
  for (const auto &[definition, receivers] : hierarchies) {
    image.point(entry + offsetof(HierarchyEntry, definition),
                ir::Symbol(ir::Symbol::Kind::Definition, definition->openType()));
    image.point(entry + offsetof(HierarchyEntry, receivers), image.list(receivers));
    entry = entry + sizeof(HierarchyEntry);
  }
}

std::string builtNameOf(const MethodStub &stub) {
  return linkName(ir::Symbol::code(stub.method)) + (stub.isOptimized ? " optimised" : " quick");
}

std::future<std::string> emitMethodStubs(std::span<const MethodStub> stubs, const Target &target) {
  static_assert(sizeof(runtime::MethodCell) == 32, "the text below lists its members");
  std::string code = ".text\n", cells = ".data\n.balign 8\n";
  std::string optimizedCells = ".globl monocc_optimized_cells, monocc_cells_end\nmonocc_optimized_cells:\n";
  // The assembler is much quicker with short names.
  std::vector<std::string> names;
  auto numbered = [&](std::string name) {
    names.push_back(std::move(name));
    return fmt::format("\"#{}\"", names.size() - 1);
  };
  for (auto [index, stub] : llvm::enumerate(stubs)) {
    std::string name = numbered(linkName(ir::Symbol::code(stub.method)));
    auto [jump, counting] = target.architecture().methodStubAssembly(fmt::format(".Lcell{}", index));
    code += fmt::format(".globl {0}\n.hidden {0}\n{0}:\n.Lstub{1}:\n{2}\n.Lcounting{1}:\n{3}\n", name, index, jump,
                        counting);
    (stub.isOptimized ? optimizedCells : cells) +=
        fmt::format(".Lcell{0}: .quad .Lcounting{0}, {1}, {2}, .Lstub{0}\n", index,
                    stub.callsUntilHot ? numbered(builtNameOf(stub)) : "0", stub.callsUntilHot.value_or(0));
  }
  cells += optimizedCells + "monocc_cells_end:\n";

  return std::async(std::launch::async, [&target, text = code + cells, names = std::move(names)] {
    MethodCompiler compiler(target, /*fastMath=*/false);
    llvm::LLVMContext context;
    llvm::Module module("stubs", context);
    module.setTargetTriple(compiler.machine(OptLevel::Less).getTargetTriple());
    module.setDataLayout(compiler.machine(OptLevel::Less).createDataLayout());
    module.setModuleInlineAsm(text);
    return instantiateTemplate(compiler.emitObject(module, OptLevel::Less), names);
  });
}

} // namespace monocc

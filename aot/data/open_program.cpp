#include "aot/data/open_program.h"

#include "contract/reflection_records.h"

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

} // namespace monocc

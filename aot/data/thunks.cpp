#include "aot/data/thunks.h"

#include "monocc/abi/link_names.h"

namespace monocc {

using runtime::MethodCell;

std::string builtNameOf(Method *method) { return linkName(ir::Symbol::code(method)) + " built"; }

Thunks::Thunks(ProgramData &data, const Architecture &architecture, std::span<const SharingMethod> sharers,
               std::span<const MethodStub> stubs)
    : data(data), templates(architecture.thunks) {
  for (const SharingMethod &sharer : sharers)
    addSharer(sharer);

  // The JIT takes those of optimised code as a range.
  for (auto [isOptimized, end] : {std::pair(false, "monocc_optimized_cells"), std::pair(true, "monocc_cells_end")}) {
    for (const MethodStub &stub : stubs)
      if (stub.isOptimized == isOptimized)
        addStub(stub);
    if (data.isOpen)
      data.image.labels.emplace_back(end, data.image.allocate(Segment::Mutable, 0));
  }
}

uint32_t Thunks::append(const CodeTemplate &code, const Referent &operand) {
  uint32_t start = bytes.size();
  bytes += code.bytes;
  for (auto [offset, type, addend] : code.fixups)
    relocations.push_back({start + offset, type, addend, operand});
  return start;
}

void Thunks::addSharer(const SharingMethod &sharer) {
  offsets[sharer.method] = bytes.size();
  if (!sharer.code.table.empty())
    append(templates.loadHiddenArgument, data.addRelativeTable(sharer.code.table));
  append(templates.jump, std::string_view(sharer.code.name));
}

void Thunks::addStub(const MethodStub &stub) {
  DataImage &image = data.image;
  Location cell = image.add(Segment::Mutable, MethodCell{.callsLeft = stub.callsUntilHot.value_or(0)});
  if (auto thunk = offsets.find(stub.method); thunk != offsets.end())
    image.point(cell + offsetof(MethodCell, body), label, thunk->second);
  else if (stub.callsUntilHot)
    image.point(cell + offsetof(MethodCell, body), std::string_view(builtNames.emplace_back(builtNameOf(stub.method))));

  image.point(cell + offsetof(MethodCell, stub), label, offsets[stub.method] = append(templates.jumpThroughCell, cell));
  image.point(cell + offsetof(MethodCell, target), label, append(templates.loadCell, cell));
  append(templates.jump, std::string_view("monocc_jit_count"));
}

} // namespace monocc

#include "jit/link/object_linker.h"

#include <llvm/ExecutionEngine/Orc/AbsoluteSymbols.h>
#include <llvm/ExecutionEngine/Orc/ObjectLinkingLayer.h>
#include <llvm/ExecutionEngine/Orc/SelfExecutorProcessControl.h>

namespace monocc {
namespace {

namespace orc = llvm::orc;
namespace jitlink = llvm::jitlink;

/// Packs objects one after another, where ORC's own manager would give each its own pages. ORC frees nothing.
class ArenaMemoryManager : public jitlink::JITLinkMemoryManager {
public:
  explicit ArenaMemoryManager(Arena &arena) : arena(arena) {}

  bool isTransient = false; ///< Of the next object.
  // Of the last one.
  std::map<std::string, orc::ExecutorAddrRange> sections;
  std::string_view block;
  std::vector<ObjectLinker::Call> calls;

  /// Before JITLink's passes, which lead such edges through stubs of their own for a while.
  void noteCalls(jitlink::LinkGraph &graph) {
    branches.clear();
    for (jitlink::Block *code : graph.blocks())
      for (jitlink::Edge &edge : code->edges())
        if (isBranchEdge(edge.getKind()) && edge.getTarget().isAbsolute())
          branches.push_back({code, edge.getOffset(), edge.getTarget().getAddress()});
  }

  void allocate(const jitlink::JITLinkDylib *, jitlink::LinkGraph &graph, OnAllocatedFunction onAllocated) override {
    jitlink::BasicLayout layout(graph);
    uint64_t size = 0;
    llvm::Align alignment;
    for (auto &[group, segment] : layout.segments()) {
      segment.Addr = orc::ExecutorAddr(llvm::alignTo(size, segment.Alignment));
      size = segment.Addr.getValue() + segment.ContentSize + segment.ZeroFillSize;
      alignment = std::max(alignment, segment.Alignment);
    }
    assert((!isTransient || alignment <= Arena::transientAlignment) && "no vector is wider");

    CodePlace place = isTransient ? arena.allocateTransientCode(size) : arena.allocateCode(size, alignment.value());
    block = {place.address, size};
    for (auto &[group, segment] : layout.segments()) {
      segment.WorkingMem = place.writable + segment.Addr.getValue();
      segment.Addr = orc::ExecutorAddr::fromPtr(place.address + segment.Addr.getValue());
    }
    llvm::cantFail(layout.apply());
    sections.clear();
    for (jitlink::Section &section : graph.sections())
      sections[section.getName().str()] = jitlink::SectionRange(section).getRange();
    calls.clear();
    for (auto [code, offset, callee] : branches)
      calls.push_back({code->getAddress().toPtr<const char *>() + offset, callee.toPtr<const char *>()});
    onAllocated(std::make_unique<Allocation>());
  }

  void deallocate(std::vector<FinalizedAlloc> allocations, OnDeallocatedFunction onDeallocated) override {
    for (FinalizedAlloc &allocation : allocations)
      allocation.release();
    onDeallocated(llvm::Error::success());
  }

private:
  struct Allocation : InFlightAlloc {
    void abandon(OnAbandonedFunction onAbandoned) override { onAbandoned(llvm::Error::success()); }
    void finalize(OnFinalizedFunction onFinalized) override { onFinalized(FinalizedAlloc(orc::ExecutorAddr(1))); }
  };

  struct Branch {
    jitlink::Block *code;
    uint64_t offset;
    orc::ExecutorAddr callee;
  };

  Arena &arena;
  std::vector<Branch> branches;
};

template <class T> T orInternalError(llvm::Expected<T> result) {
  if (!result)
    throw std::logic_error("JIT linking failed: " + llvm::toString(result.takeError()));
  return std::move(*result);
}

/// A method is linked once for each tier, and ORC allows a name one definition. So the method is renamed to `version`,
/// everything else in the object becomes local, and the method's old name stands for its stub.
void isolate(jitlink::LinkGraph &graph, const std::string &name, const orc::SymbolStringPtr &version,
             bool countsRecursion) {
  jitlink::Symbol *method = nullptr;
  for (jitlink::Symbol *symbol : graph.defined_symbols()) {
    method = symbol->hasName() && *symbol->getName() == name ? symbol : method;
    symbol->setLinkage(jitlink::Linkage::Strong);
    symbol->setScope(symbol == method ? jitlink::Scope::Default : jitlink::Scope::Local);
    symbol->setLive(true);
  }
  assert(method && "the object defines its method");
  method->setName(version);

  jitlink::Symbol &stub = graph.addExternalSymbol(name, 0, false);
  for (jitlink::Edge &edge : method->getBlock().edges())
    if (&edge.getTarget() == method && (countsRecursion || !isBranchEdge(edge.getKind())))
      edge.setTarget(stub);

  // Nothing refers to the tables for stack traces, so JITLink would drop them.
  for (const char *table : {runtime::methodSection, runtime::callSection})
    if (jitlink::Section *section = graph.findSectionByName(table))
      for (jitlink::Block *block : section->blocks())
        graph.addAnonymousSymbol(*block, 0, 0, false, true);
}

} // namespace

struct ObjectLinker::Session {
  explicit Session(Arena &arena) : memory(arena) {}

  ArenaMemoryManager memory;
  orc::ExecutionSession execution{orInternalError(orc::SelfExecutorProcessControl::Create())};
  orc::ObjectLinkingLayer layer{execution, memory};
  orc::JITDylib &library = execution.createBareJITDylib("monocc");
  uint64_t versions = 0;
};

ObjectLinker::ObjectLinker(Arena &arena) : session(std::make_unique<Session>(arena)) {}
ObjectLinker::~ObjectLinker() { llvm::consumeError(session->execution.endSession()); }

LinkedCode ObjectLinker::link(std::string_view object, const std::string &name, Options options,
                              const Resolver &resolve) {
  auto graph =
      orInternalError(jitlink::createLinkGraphFromObject({object, name}, session->execution.getSymbolStringPool()));
  orc::SymbolStringPtr version = session->execution.intern(fmt::format("version {}", session->versions++));
  isolate(*graph, name, version, options.countsRecursion);

  // With their addresses in the graph, ORC has no symbols to look up or keep track of.
  for (jitlink::Symbol *symbol : llvm::to_vector(graph->external_symbols()))
    if (*symbol->getName() != "_GLOBAL_OFFSET_TABLE_")
      graph->makeAbsolute(*symbol, orc::ExecutorAddr::fromPtr(resolve(*symbol->getName())));

  orc::JITDylib &library = session->library;
  session->memory.isTransient = options.isTransient;
  session->memory.noteCalls(*graph);
  llvm::cantFail(session->layer.add(library, std::move(graph)));
  char *entry = orInternalError(session->execution.lookup({&library}, version)).toPtr<char *>();
  if (constexpr uint64_t sweepInterval = 256; session->versions % sweepInterval == 0) {
    llvm::cantFail(library.clear());
    session->execution.getSymbolStringPool()->clearDeadEntries();
  }

  auto &sections = session->memory.sections;
  auto table = [&]<class Entry>(const char *section, Entry) {
    return std::span(sections[section].Start.toPtr<const Entry *>(), sections[section].size() / sizeof(Entry));
  };
  return {sections[runtime::codeSection].Start.toPtr<char *>(),
          sections[runtime::codeSection].size(),
          entry,
          sections[".eh_frame"].Start.toPtr<const void *>(),
          table(runtime::methodSection, runtime::TraceEntry{}),
          table(runtime::callSection, runtime::TraceEntry{}),
          session->memory.block};
}

std::span<const ObjectLinker::Call> ObjectLinker::calls() const { return session->memory.calls; }

uint64_t ObjectLinker::sectionAddress(const std::string &name) const {
  return session->memory.sections[name].Start.getValue();
}

} // namespace monocc

// An executable as reflection sees it: the metadata and the symbols that aot/data/reflection_data.cpp put in it.
// The record of a type that it lacks is made on demand, to describe the type; no object can have such a type.
#include "frontend/ir/symbol_codec.h"
#include "image/compiled_symbols.h"
#include "image/data_builder.h"
#include "image/embedded_assemblies.h"
#include "image/memory_writer.h"
#include "reflection/running_program.h"
#include "runtime/host/process.h"

#include <mutex>
#include <sys/mman.h>

extern "C" const monocc::reflection::ReflectionRecord monocc_reflection; // NOLINT(readability-identifier-naming)

namespace monocc::reflection {
namespace {

using Kind = ir::Symbol::Kind;

class CompiledProgram final : public RunningProgram {
public:
  CompiledProgram()
      : types(embeddedImages(monocc_reflection), monocc_reflection.vectorSize), compiled(monocc_reflection, types),
        builder(types, image, [this](Type *) -> const TypeUse & { return noUse; }),
        writer(image, {.ofLocation = [this](Location location) { return addressOf(location); },
                       .ofSymbol = [this](const ir::Symbol &symbol) { return find(symbol); }}) {
    memory = static_cast<char *>(
        mmap(nullptr, 2 * segmentSize, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0));
    if (memory == MAP_FAILED)
      runtime::fatal("there is no memory for reflection");
  }

  void exclusively(const std::function<void()> &work) override {
    std::scoped_lock lock(mutex);
    work();
  }

  TypeSystem &typeSystem() override { return types; }
  Jit *jit() override { return nullptr; }
  void *use(const ir::Symbol &symbol) override { return describe(symbol); }

  void *describe(const ir::Symbol &symbol) override {
    void *address = find(symbol);
    writer.publish();
    return address;
  }

  ir::Symbol symbolAt(const void *address) override {
    if (auto known = symbols.find(address); known != symbols.end())
      return known->second;
    ir::Symbol symbol = compiled.symbolAt(address);
    return symbol ? symbols[address] = symbol : symbol;
  }

private:
  static constexpr size_t segmentSize = size_t{256} << 20;

  char *addressOf(Location location) const {
    if (location.offset >= segmentSize)
      runtime::fatal("reflection has made too many types");
    return memory + (location.segment == Segment::Constant ? 0 : segmentSize) + location.offset;
  }

  void *find(const ir::Symbol &symbol) {
    if (auto known = addresses.find(symbol); known != addresses.end())
      return known->second;
    if (void *address = compiled.find(encodeSymbol(symbol)))
      return addresses[symbol] = address;

    if (symbol.kind() != Kind::Type && symbol.kind() != Kind::Definition && symbol.kind() != Kind::Assembly)
      return nullptr;
    void *address = addressOf(builder.define(symbol));
    symbols[address] = symbol;
    return addresses[symbol] = address;
  }

  std::mutex mutex;
  TypeSystem types;
  CompiledSymbols compiled;
  DataImage image;
  TypeUse noUse;
  DataBuilder builder;
  MemoryWriter writer;
  char *memory;
  boost::unordered_flat_map<ir::Symbol, void *> addresses;
  boost::unordered_flat_map<const void *, ir::Symbol> symbols;
};

} // namespace

RunningProgram &runningProgram() {
  // Never destroyed: other threads may still reflect while the process exits.
  static auto *program = new CompiledProgram;
  return *program;
}

} // namespace monocc::reflection

#include "jit/memory/live_image.h"

#include "frontend/import/body_provider.h"
#include "frontend/ir/symbol_codec.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"
#include "frontend/types/native_layout.h"
#include "image/dispatch_tables.h"
#include "jit/memory/archive.h"
#include "runtime/gc/heap.h"
#include "runtime/unwind/code_map.h"
#include "runtime/unwind/frame_rules.h"

#include <llvm/Support/Endian.h>

#include <cassert>

namespace monocc {
namespace {

using Kind = ir::Symbol::Kind;
using namespace runtime;

/// Whether every call that can use the method's shortcut slot on this type is a call of that one method.
bool ownsShortcut(Type *receiver, Method *declared) {
  if (declared->isGeneric() || receiver->isArray() || receiver->isInterface() || castsDynamically(receiver))
    return false;
  unsigned users = 0;
  for (Type *interface : receiver->interfaces())
    for (MethodDefinition *method : interface->definition->methods())
      if (method->isVirtual() && !method->isStatic())
        users += interfaceSlotOffset(receiver->system.method(interface, *method)) == interfaceSlotOffset(declared);
  return users == 1;
}

/// To the processor and to the unwinder.
void announce(const LinkedCode &code) {
  announceCode(code.block.data(), code.block.size());
  if (code.unwindInfo)
    __register_frame(code.unwindInfo);
}

} // namespace

TypeUse everyUseOf(Type *type) {
  TypeUse use;
  if (type->isOpen)
    return use;
  use.runsStaticConstructor = type->staticConstructor();
  use.isMarshalled = needsMarshaller(type);
  use.isConstructed = use.bindsKeysLater = canBeConstructed(type);
  if (!use.isConstructed || type->isInterface())
    return use;

  use.canBeActivated = true;
  use.describesFields = type->code == ElementType::ValueType && !hasComparableBits(type) && repeatCount(*type) == 1;
  for (MethodDefinition *method : vtableOf(type)) {
    bool isCallable = !method->isAbstract() && method->metadata().rowsOwnedBy(col::genericOwner, method->token).empty();
    use.slots.push_back(isCallable ? entryForObjects(type->system.method(type->ancestor(&method->owner), *method))
                                   : nullptr);
  }
  return use;
}

LiveImage::LiveImage(BodyProvider &provider, Arena &arena, CompiledSymbols *compiled)
    : arena(arena), provider(provider), compiled(compiled),
      builder(provider.types, image, [this](Type *type) -> const TypeUse & { return use = everyUseOf(type); }),
      writer(image, {.ofLocation = [&arena](Location location) { return arena.addressOf(location); },
                     .ofSymbol = [this](const ir::Symbol &symbol) { return find(symbol); },
                     .ofFunction = [this](std::string_view name) { return importOf(name); }}),
      ownCardTable(image.allocate(Segment::Zero, sizeof(CardTable))),
      threadOffsetWord(image.allocate(Segment::Zero, sizeof(int64_t))) {
  *static_cast<int64_t *>(threadOffset()) = threadHeapOffset();
}

void LiveImage::extend(std::unique_ptr<FrameworkImage> base) {
  framework = std::move(base);
  adoptLiterals(framework->literals());
}

CardTable &LiveImage::cardTable() const {
  return framework ? framework->cardTable() : *reinterpret_cast<CardTable *>(arena.addressOf(ownCardTable));
}

void LiveImage::remember(std::string code, void *address) {
  auto kind = static_cast<Kind>(code.front());
  const std::string &kept = encoded.emplace(std::move(code), address).first->first;
  if (kind == Kind::Code || kind == Kind::Type || kind == Kind::Key || kind == Kind::Assembly)
    codesByAddress[address] = &kept;
}

void *LiveImage::define(const ir::Symbol &symbol) {
  // A dynamic method's literal may differ in every run, and any other comes with code.
  isChanged |= !symbol.isTransient() && symbol.kind() != Kind::String;
  if (symbol.kind() != Kind::Code)
    return arena.addressOf(builder.define(symbol));

  void *counter = importOf("monocc_jit_count");
  CodePlace stub = arena.allocateCode(stubSize, stubSize);
  Location cell = image.add(Segment::Mutable, MethodCell{countingPartOf(stub.address), nullptr, 0, stub.address});
  writeMethodStub(stub, reinterpret_cast<MethodCell *>(arena.addressOf(cell)), counter);
  announceCode(stub.address, stubSize);
  return stub.address;
}

void *LiveImage::find(const ir::Symbol &symbol) {
  if (auto known = addresses.find(symbol); known != addresses.end())
    return known->second;
  if (symbol.isTransient()) {
    void *address = define(symbol);
    symbolsByAddress[address] = symbol;
    return addresses[symbol] = address;
  }

  std::string code = encodeSymbol(symbol);
  if (void *address = compiled ? compiled->find(code) : framework ? framework->find(code) : nullptr) {
    if (symbol.kind() == Kind::Code || symbol.kind() == Kind::Type)
      symbolsByAddress[address] = symbol;
    return addresses[symbol] = address;
  }
  if (auto saved = encoded.find(code); saved != encoded.end())
    return addresses[symbol] = saved->second;

  void *address = define(symbol);
  remember(std::move(code), address);
  if (symbol.kind() == Kind::String)
    newLiterals.push_back(address);
  return addresses[symbol] = address;
}

void LiveImage::adoptLiterals(Object **existing) {
  for (; *existing; ++existing)
    arena.scratch()[literalCount++] = *existing;
}

const FieldRecord *LiveImage::fieldRecordsOf(Type *type) {
  Location list = builder.fieldRecords(type);
  publish();
  return reinterpret_cast<const FieldRecord *>(arena.addressOf(list));
}

/// Makes the new data visible: in the arena, to the collector, and in the runtime's list of literals.
void LiveImage::publish() {
  writer.publish();

  uint64_t roots = image.segments[static_cast<size_t>(Segment::Roots)].size;
  if (std::exchange(registeredRoots, roots) != roots)
    addRoots(arena.addressOf({Segment::Roots, 0}), arena.addressOf({Segment::Roots, roots}) + pointerSize);

  for (void *literal : std::exchange(newLiterals, {}))
    std::atomic_ref(arena.scratch()[literalCount++]).store(literal, std::memory_order_release);
}

void *LiveImage::addressOf(const ir::Symbol &symbol) {
  void *address = find(symbol);
  publish();
  return address;
}

void *LiveImage::importOf(std::string_view name) {
  if (auto known = imports.find(name); known != imports.end())
    return known->second;
  CodePlace stub = arena.allocateCode(2 * pointerSize, 2 * pointerSize);
  writeImportStub(stub, stub.address + pointerSize);
  announceCode(stub.address, pointerSize);
  bindImport(name, stub.writable);
  return imports.emplace(name, stub.address).first->second;
}

ir::Symbol LiveImage::symbolAt(const void *address) {
  if (auto known = symbolsByAddress.find(address); known != symbolsByAddress.end())
    return known->second;
  ir::Symbol symbol;
  if (auto code = codesByAddress.find(address); code != codesByAddress.end())
    symbol = decodeSymbol(*code->second, provider.types);
  else if (compiled && !arena.holds(address))
    symbol = compiled->symbolAt(address);
  else if (framework && !arena.holds(address))
    symbol = framework->symbolAt(address);
  return symbol ? symbolsByAddress[address] = symbol : symbol;
}

void LiveImage::patch(void *place, const void *value) {
  if (arena.holds(place))
    image.set(arena.locationOf(place), value);
  else if (framework)
    frameworkPatches[place] = value;
  std::atomic_ref(*static_cast<const void **>(place)).store(value, std::memory_order_release);
}

void LiveImage::addCode(const LinkedCode &code) {
  assert((linked.empty() || linked.back().start <= code.start) && "framesAt searches by address");
  announce(code);
  linked.push_back(code);
  isChanged = true;
}

LinkedCode LiveImage::writeSharer(const char *sharedCode, std::span<const ir::Symbol> table) {
  size_t size = sharerThunkSize + table.size() * sizeof(int32_t);
  CodePlace thunk = arena.allocateCode(size, sharerThunkSize);
  writeSharerThunk(thunk, sharedCode);
  for (auto [index, symbol] : llvm::enumerate(table)) {
    int64_t distance = static_cast<char *>(addressOf(symbol)) - (thunk.address + sharerThunkSize);
    assert(llvm::isInt<32>(distance) && "all of the program is within 2 GB");
    llvm::support::endian::write32le(thunk.writable + sharerThunkSize + index * sizeof(int32_t), distance);
  }
  return {.start = thunk.address, .size = sharerThunkSize, .entry = thunk.address, .block = {thunk.address, size}};
}

void LiveImage::addTransientCode(const LinkedCode &code) {
  announce(code);
  transientCode[code.start] = code;
}

void LiveImage::install(Method *method, const LinkedCode &code, std::optional<int64_t> callsToCount) {
  if (method->isTransient())
    addTransientCode(code);
  else
    addCode(code);
  if (method->isDynamicMethod())
    codeOfDynamicMethods.emplace(method, code.start);

  MethodCell *cell = cellOf(static_cast<char *>(addressOf(ir::Symbol::code(method))));
  patch(static_cast<void *>(&cell->body), code.entry);
  if (callsToCount)
    return patch(&cell->callsLeft, reinterpret_cast<void *>(*callsToCount));
  patch(static_cast<void *>(&cell->target), code.entry);
  if (method->isTransient())
    return;

  optimizedEntries[cell->stub] = code.entry;
  for (auto [at, end] = shortcutsToStubs.equal_range(cell->stub); at != end; ++at)
    patch(at->second, code.entry);
  shortcutsToStubs.erase(cell->stub);
}

const char *LiveImage::optimizedEntryOf(const void *stub) const {
  auto found = optimizedEntries.find(stub);
  return found == optimizedEntries.end() ? nullptr : found->second;
}

std::vector<std::string_view> LiveImage::memoryOf(Method *method) {
  const auto *stub = static_cast<const char *>(addressOf(ir::Symbol::code(method)));
  std::vector<std::string_view> parts{{stub, stubSize}, {reinterpret_cast<char *>(cellOf(stub)), sizeof(MethodCell)}};
  for (auto [at, end] = codeOfDynamicMethods.equal_range(method); at != end; ++at)
    parts.push_back(transientCode.at(at->second).block);
  return parts;
}

void LiveImage::uninstall(Method *method) {
  auto *stub = static_cast<char *>(addressOf(ir::Symbol::code(method)));
  *cellOf(stub) = {countingPartOf(stub), nullptr, 0, stub};
  for (auto [at, end] = codeOfDynamicMethods.equal_range(method); at != end; ++at) {
    LinkedCode code = transientCode.extract(at->second).mapped();
    if (code.unwindInfo)
      __deregister_frame(code.unwindInfo);
    forgetFrameRules(code.block);
    arena.freeTransientCode(code.block.data(), code.block.size());
  }
  codeOfDynamicMethods.erase(method);
}

void *LiveImage::bindKeyedCall(TypeRecord *receiver, const MethodKey *key) {
  Type *type = symbolAt(receiver).type();
  Method *declared = symbolAt(key).method(), *target = resolveVirtual(type, declared);
  if (!target)
    return nullptr;
  void *code = addressOf(ir::Symbol::code(entryForObjects(target)));

  // Other threads may be searching the table, so a new one replaces it.
  std::vector<DispatchBinding> bindings;
  auto bind = [&](const DispatchEntry &entry) {
    uint32_t hash = entry.key->tableOffset / sizeof(DispatchEntry);
    bindings.push_back({hash, LiveAddress{entry.key}, LiveAddress{entry.code}});
  };
  bind({key, code});
  for (const DispatchEntry &entry : std::span(reinterpret_cast<DispatchEntry *>(receiver->dispatch + 1),
                                              receiver->dispatch->offsetMask / sizeof(DispatchEntry) + 1))
    if (entry.key && entry.key != key)
      bind(entry);
  Location table = addDispatchTable(image, bindings);
  publish();

  isChanged |= !type->isTransient && !declared->isTransient();
  patch(static_cast<void *>(&receiver->dispatch), arena.addressOf(table));
  if (!ownsShortcut(type, declared))
    return code;

  void *shortcut = reinterpret_cast<char *>(receiver) + interfaceSlotOffset(declared);
  const char *optimized = optimizedEntryOf(code);
  patch(shortcut, optimized ? optimized : static_cast<const void *>(code));
  if (!optimized)
    shortcutsToStubs.emplace(code, shortcut);
  return code;
}

runtime::Frames LiveImage::framesAt(const char *returnAddress) const {
  if (framework && framework->holdsCode(reinterpret_cast<uintptr_t>(returnAddress)))
    return framework->framesAt(returnAddress);
  if (auto after = transientCode.upper_bound(returnAddress); after != transientCode.begin())
    return findFrames(std::prev(after)->second.methods, std::prev(after)->second.calls, returnAddress);
  return framesAmong(linked, returnAddress);
}

std::string LiveImage::save() const {
  Archive out;
  out.put(forgottenSymbols);
  out.put<uint64_t>(encoded.size());
  for (const auto &[code, address] : encoded) {
    out.putText(code);
    out.put(address);
  }

  out.putText(arena.code());
  for (const DataImage::Contents &contents : image.segments) {
    out.put(contents.size);
    out.putText(contents.bytes);
  }

  out.put<uint64_t>(imports.size());
  for (const auto &[name, stub] : imports) {
    out.putText(name);
    out.put(stub);
  }

  out.put<uint64_t>(linked.size());
  for (const LinkedCode &code : linked)
    out.put(code);

  out.put<uint64_t>(frameworkPatches.size());
  for (const auto &[place, value] : frameworkPatches) {
    out.put(place);
    out.put(value);
  }
  return std::move(out.bytes);
}

bool LiveImage::restore(std::string_view saved, const std::set<std::string, std::less<>> &staleAssemblies) {
  assert(arena.code().empty() && "saved code must go back to the addresses that it had");
  ByteReader in(asBytes(saved), "the JIT's cache", "a saved program");
  auto forgotten = in.read<uint64_t>();
  std::function isStale = [&](std::string_view name) { return staleAssemblies.contains(name); };
  std::vector<std::pair<std::string_view, void *>> kept;
  for (auto count = in.read<uint64_t>(); count > 0; --count) {
    std::pair symbol{Archive::takeText(in), in.read<void *>()};
    if (!staleAssemblies.empty() && mentionsAssembly(symbol.first, isStale))
      ++forgotten;
    else
      kept.push_back(symbol);
  }
  if (constexpr uint64_t mostWaste = 3; forgotten > mostWaste * kept.size())
    return false;

  forgottenSymbols = forgotten;
  encoded.reserve(kept.size());
  codesByAddress.reserve(kept.size());
  for (auto [symbol, address] : kept) {
    if (static_cast<Kind>(symbol.front()) == Kind::String)
      newLiterals.push_back(address);
    remember(std::string(symbol), address);
  }

  std::string_view code = Archive::takeText(in);
  CodePlace start = arena.allocateCode(code.size(), 1);
  code.copy(start.writable, code.size());
  announceCode(start.address, code.size());
  for (DataImage::Contents &contents : image.segments) {
    contents.size = in.read<uint64_t>();
    contents.bytes = Archive::takeText(in);
  }

  for (auto count = in.read<uint64_t>(); count > 0; --count) {
    std::string name(Archive::takeText(in));
    bindImport(name, arena.placeOf(imports[name] = in.read<char *>()).writable);
  }

  for (auto count = in.read<uint64_t>(); count > 0; --count)
    if (const void *info = linked.emplace_back(in.read<LinkedCode>()).unwindInfo)
      restoredUnwindInfo.push_back(info);
  restoredUnwindInfo.push_back(nullptr);
  __register_frame_table(static_cast<const void *>(restoredUnwindInfo.data()));

  for (auto count = in.read<uint64_t>(); count > 0; --count) {
    void *place = in.read<void *>();
    patch(place, in.read<const void *>());
  }
  publish();
  return true;
}

} // namespace monocc

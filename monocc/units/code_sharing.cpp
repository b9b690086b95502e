// Each instantiation has been imported for its own arguments, so its IR is exact. This describes all that lowering
// reads of that IR without optimisation: a type only by how its values are laid out and passed, and a symbol that
// mentions a generic argument only by its place in the table. Equal descriptions so give equal code, whichever of the
// methods is lowered, and a digest of the description is the code's name in every program.
//
// Whatever else lowering comes to read at -O0 must be added here. A unit test lowers the members of many groups.
#include "monocc/units/code_sharing.h"

#include "frontend/types/dispatch.h"
#include "frontend/types/reference_map.h"
#include "image/dispatch_tables.h"
#include "monocc/abi/shape.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>

namespace monocc {

using ir::Op;

namespace {

class Hasher {
public:
  template <class... Values> void add(const Values &...values) {
    static_assert((std::has_unique_object_representations_v<Values> && ...), "padding would be hashed");
    bytes.resize_for_overwrite(bytes.size() + (sizeof values + ...));
    char *next = bytes.end() - (sizeof values + ...);
    (std::memcpy(std::exchange(next, next + sizeof values), &values, sizeof values), ...);
  }

  void addList(const auto &values) {
    add(values.size());
    for (const auto &value : values)
      add(value);
  }

  llvm::XXH128_hash_t digest() const { return llvm::xxh3_128bits(llvm::arrayRefFromStringRef(bytes)); }

private:
  llvm::SmallString<4096> bytes;
};

/// Code calls these whatever its arguments are, so `List<object>` is no different for it.
bool isOfObjectOrString(const ir::Symbol &symbol) {
  auto isOther = [](Type *type) { return type->code != ElementType::Object && type->code != ElementType::String; };
  return symbol.kind() == ir::Symbol::Kind::Code && !symbol.method()->isGeneric() && !symbol.hasType(isOther);
}

bool mentionsArgument(Type *type, const GenericContext &context) {
  return llvm::is_contained(context.typeArguments, type) || llvm::is_contained(context.methodArguments, type) ||
         (type->element && mentionsArgument(type->element, context)) ||
         llvm::any_of(type->arguments, [&](Type *argument) { return mentionsArgument(argument, context); });
}

/// C's convention sees more of a struct than its shape.
bool passesStructsToC(const Signature &signature) {
  auto isStruct = [](Type *type) { return ir::kindOf(type) == ir::Kind::Struct; };
  return signature.kind == CallKind::Unmanaged &&
         (isStruct(signature.result) || llvm::any_of(signature.parameters, isStruct));
}

/// C and filters pass no table, and a jump needs the prototype of its target. An intrinsic is known by its name, which
/// says all only of the framework's types.
bool canBeShared(const ir::Function &body) {
  bool hasObstacle =
      body.method->flatSignature().kind == CallKind::Unmanaged ||
      llvm::any_of(body.clauses, [](const ir::Clause &clause) { return clause.kind == ir::Clause::Filter; });
  body.forEachInstruction([&](const ir::Instruction &instruction) {
    hasObstacle |= instruction.has(ir::Tail) || (instruction.signature && passesStructsToC(*instruction.signature)) ||
                   (instruction.op == Op::Intrinsic &&
                    instruction.symbol.hasType([](Type *type) { return !type->isProgramIndependent(); }));
  });
  return !hasObstacle;
}

} // namespace

class CodeSharing::Description : Hasher {
public:
  Description(CodeSharing &sharing, const ir::Function &body) : sharing(sharing), body(body) {}

  SharedCode of(std::span<Method *const> continuations) {
    const MethodDefinition &definition = *body.method->definition;
    addList(definition.owner.assembly.name);
    add(definition.token.value, body.method->role, continuations.size(), body.blocks.size(), body.clauses.size());
    addSignature(body.method->flatSignature());
    for (const ir::Clause &clause : body.clauses) {
      add(clause.kind, clause.next, clause.handler);
      if (clause.catchType)
        add(sharing.digestOf(ir::Symbol::record(clause.catchType)));
    }
    for (const ir::Block &block : body.blocks) {
      add(block.guard, block.instructions.size());
      for (ir::ValueId id : block.instructions)
        addInstruction(body[id]);
    }
    for (Method *continuation : continuations)
      addToTable(ir::Symbol::code(continuation));

    llvm::XXH128_hash_t hash = digest();
    return {fmt::format("shared {:016x}{:016x}", hash.high64, hash.low64), std::move(table)};
  }

private:
  void addInstruction(const ir::Instruction &instruction) {
    add(instruction.op, instruction.kind, instruction.flags, instruction.ilOffset, instruction.symbol.kind());
    addList(instruction.operands);
    addList(instruction.targets);
    add(instruction.immediate.index(), instruction.type != nullptr, instruction.signature != nullptr);
    std::visit(
        [&]<class Value>(Value value) {
          if constexpr (std::is_enum_v<Value>)
            add(value);
        },
        instruction.immediate);

    if (std::holds_alternative<ir::LocalIndex>(instruction.immediate)) {
      const ir::Local &local = body.locals[instruction.local()];
      add(sharing.digestOf(local.type), local.zeroed, local.isPinned);
    }
    if (instruction.type)
      add(sharing.digestOf(instruction.type));
    if (instruction.op == Op::Convert)
      add(ir::isSigned(instruction.type));
    if (instruction.signature)
      addSignature(*instruction.signature);
    if (instruction.symbol)
      addSymbol(instruction);
  }

  void addSignature(const Signature &signature) {
    add(signature.kind, sharing.digestOf(signature.result), signature.parameters.size());
    for (Type *parameter : signature.parameters)
      add(sharing.digestOf(parameter));
  }

  void addSymbol(const ir::Instruction &instruction) {
    const ir::Symbol &symbol = instruction.symbol;
    if (instruction.op == Op::Box)
      add(sharing.digestOf(symbol.type()));
    if (instruction.op == Op::CallVirtual || instruction.op == Op::VirtualAddress) {
      Method *declared = symbol.method();
      add(isDispatchedByKey(declared) ? interfaceSlotOffset(declared) : int64_t{vtableSlot(declared)});
      if (!isDispatchedByKey(declared))
        return; // The code has only the slot.
    }

    bool varies = instruction.op != Op::Intrinsic && symbol.kind() != ir::Symbol::Kind::Runtime &&
                  !isOfObjectOrString(symbol) &&
                  symbol.hasType([&](Type *type) { return mentionsArgument(type, body.method->context()); });
    add(varies);
    if (varies)
      addToTable(symbol);
    else
      add(sharing.digestOf(symbol));
  }

  void addToTable(const ir::Symbol &symbol) {
    auto [place, isNew] = places.try_emplace(symbol, table.size());
    if (isNew)
      table.push_back(symbol);
    add(place->second);
  }

  CodeSharing &sharing;
  const ir::Function &body;
  std::vector<ir::Symbol> table;
  boost::unordered_flat_map<ir::Symbol, uint32_t> places;
};

llvm::XXH128_hash_t CodeSharing::digestOf(Type *type) {
  if (auto known = representations.find(type); known != representations.end())
    return known->second;

  Hasher hasher;
  Layout layout = type->storage();
  abi::Shape shape = abi::shapeOf(type, context);
  bool isWidenedWithSign = layout.size < sizeof(int32_t) && ir::isSigned(type);
  hasher.add(ir::kindOf(type), isWidenedWithSign, type->isByRef(), type->isByRefLike(), type->isPointer(), layout.size,
             layout.alignment, layout.hasReferences, shape.isInMemory, shape.pieces.size());
  for (const abi::Piece &piece : shape.pieces)
    hasher.add(piece.offset, piece.isReference, piece.type->getTypeID(), piece.type->getScalarType()->getTypeID(),
               piece.type->getScalarSizeInBits(), piece.type->getPrimitiveSizeInBits().getFixedValue());
  if (layout.hasReferences && !type->isByRef() && !type->isByRefLike())
    hasher.addList(referencesInValue(type));
  return representations[type] = hasher.digest();
}

llvm::XXH128_hash_t CodeSharing::digestOf(const ir::Symbol &symbol) {
  auto [entry, isNew] = names.try_emplace(symbol);
  if (isNew)
    entry->second = llvm::xxh3_128bits(llvm::arrayRefFromStringRef(symbol.name()));
  return entry->second;
}

std::optional<SharedCode> CodeSharing::sharedCodeFor(const Unit &unit) {
  if (!unit.method->isInstantiation() || unit.level != OptLevel::None || unit.options.emitsDwarf ||
      unit.options.countsBranches)
    return std::nullopt;
  const ir::Function &body = provider.bodyOf(unit.method);
  if (!canBeShared(body))
    return std::nullopt;
  return Description(*this, body).of(continuationsOf(unit, provider));
}

} // namespace monocc

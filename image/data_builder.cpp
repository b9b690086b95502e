#include "image/data_builder.h"

#include "contract/records.h"
#include "frontend/corelib/patches.h"
#include "frontend/ir/symbol_codec.h"
#include "frontend/types/layout.h"
#include "frontend/types/type_system.h"
#include "image/dispatch_tables.h"

namespace monocc {

using namespace runtime;
using Kind = ir::Symbol::Kind;

Location DataBuilder::define(const ir::Symbol &symbol) {
  switch (symbol.kind()) {
  case Kind::Type: return typeRecord(symbol.type());
  case Kind::Definition: return definitionRecord(symbol.type());
  case Kind::Assembly: return assemblyRecord(symbol.type()->definition->assembly);
  case Kind::Singleton: return object(symbol.type(), granuleSize);
  case Kind::Static: return staticField(symbol.field());
  case Kind::String: return stringLiteral(symbol.text());
  case Kind::ThreadStatic:
    return image.add(Segment::Mutable, ThreadStaticRecord{.size = symbol.field()->type()->storage().size});
  case Kind::Key:
    return image.add(Segment::Constant, MethodKey{keyHash(symbol.method()) * uint32_t{sizeof(DispatchEntry)}});
  case Kind::ClassState: {
    Location state = image.add(Segment::Mutable, ClassState{});
    image.point(state + offsetof(ClassState, constructor), ir::Symbol::code(symbol.type()->staticConstructor()));
    const QualifiedName &name = symbol.type()->definition->name;
    image.point(state + offsetof(ClassState, typeName),
                image.text(name.space.empty() ? std::string(name.name) : fmt::format("{}.{}", name.space, name.name)));
    return state;
  }
  case Kind::NativeImport: {
    NativeImport import = NativeImport::of(symbol.method());
    std::optional<int64_t> searchPath = NativeImport::searchPathOf(symbol.method());
    Location record = image.add(Segment::Mutable, NativeImportRecord{.searchPath = searchPath.value_or(-1)});
    image.point(record + offsetof(NativeImportRecord, library), image.text(import.library));
    image.point(record + offsetof(NativeImportRecord, entryPoint), image.text(import.entryPoint));
    image.point(record + offsetof(NativeImportRecord, assembly),
                ir::Symbol(Kind::Assembly, symbol.method()->definition->owner.assembly.moduleType()));
    return record;
  }
  case Kind::MethodToken:
  case Kind::FieldToken: {
    std::string code = encodeSymbol(symbol);
    Location record = image.add(Segment::Mutable, TokenRecord{.size = code.size()});
    image.point(record + offsetof(TokenRecord, symbol), image.text(code));
    return record;
  }
  default: throw std::logic_error(fmt::format("'{}' is not data", symbol.name()));
  }
}

Location DataBuilder::staticField(Field *field) {
  Layout layout = staticBlockOf(field).layout;
  if (field->hasInitialData() && layout.hasReferences)
    field->owner->definition->assembly.metadata.fail(
        fmt::format("the field '{}' has data but holds references", field->name));
  if (field->hasInitialData())
    return image.copy(Segment::Mutable, field->initialData(), pointerSize);
  return image.allocate(layout.hasReferences ? Segment::Roots : Segment::Zero, layout.size, layout.alignment);
}

Location DataBuilder::object(Type *type, uint64_t size) {
  Location start = image.allocate(Segment::Mutable, size);
  image.point(start, ir::Symbol::record(type));
  return start;
}

Location DataBuilder::stringLiteral(const std::u16string &text) {
  Location start = object(types.primitive(ElementType::String), stringDataOffset + 2 * (text.size() + 1));
  image.set(start + arrayLengthOffset, static_cast<uint32_t>(text.size()));
  image.write(start + stringDataOffset, {reinterpret_cast<const uint8_t *>(text.data()), 2 * text.size()});
  return start;
}

Location DataBuilder::assemblyRecord(Assembly &assembly) {
  Location record = image.add(Segment::Mutable, AssemblyRecord{});
  image.point(record + offsetof(AssemblyRecord, name), image.text(assembly.metadata.string(col::assemblyName, 1)));
  image.point(record + offsetof(AssemblyRecord, fullName), image.text(assembly.displayName()));
  return record;
}

} // namespace monocc

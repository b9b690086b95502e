#include "image/data_builder.h"

#include "contract/records.h"
#include "frontend/support/text.h"
#include "frontend/types/casting.h"
#include "frontend/types/dispatch.h"
#include "frontend/types/layout.h"
#include "frontend/types/native_layout.h"
#include "frontend/types/reference_map.h"
#include "frontend/types/type_system.h"
#include "image/dispatch_tables.h"

#include <bit>

namespace monocc {

using namespace runtime;
using ir::Symbol;

namespace {

/// CoreLib expects no `baseSize` to be less.
constexpr uint32_t minimumBaseSize = 24;

/// CoreLib knows these by a TypeDesc, and not by a MethodTable.
bool isDescriptor(const Type *type) { return type->isPointer() || type->isByRef() || type->isParameter(); }

bool isInlineArray(Type *type) {
  return type->code == ElementType::ValueType &&
         type->definition->hasAttribute({"System.Runtime.CompilerServices", "InlineArrayAttribute"});
}

bool hasCriticalFinalizer(Type *type) {
  return type && (type->is("System.Runtime.ConstrainedExecution", "CriticalFinalizerObject") ||
                  hasCriticalFinalizer(type->base()));
}

uint32_t categoryOf(Type *type) {
  if (type->isArray())
    return type->isVector() ? TypeRecord::Vector : TypeRecord::MultiDimensionalArray;
  if (type->isInterface())
    return TypeRecord::Interface;
  if (type->isPrimitive() || type->isVoid())
    return TypeRecord::Primitive;
  if (type->isNullable())
    return TypeRecord::Nullable;
  return type->isEnum() ? TypeRecord::Enum : type->isValueType() ? TypeRecord::Struct : 0;
}

uint32_t flagsOf(Type *type) {
  if (isDescriptor(type))
    return static_cast<uint32_t>(type->code);
  uint32_t flags = categoryOf(type);
  auto addIf = [&](bool condition, uint32_t flag) { flags |= condition ? flag : 0; };
  addIf(type->isOpen, TypeRecord::IsOpen);
  addIf(!type->isOpen && type->layout().hasReferences, TypeRecord::HasReferences);
  if (type->isArray())
    return flags | TypeRecord::HasComponentSize | (type->isOpen ? 0 : type->element->storage().size & UINT16_MAX);
  if (type->code == ElementType::String)
    return TypeRecord::HasComponentSize | sizeof(char16_t);
  addIf(!type->arguments.empty(),
        type->isGenericDefinition() ? TypeRecord::IsGenericDefinition : TypeRecord::IsInstantiation);
  addIf(type->defaultConstructor(), TypeRecord::HasDefaultConstructor);
  addIf(type->isByRefLike(), TypeRecord::IsByRefLike);
  addIf(isInlineArray(type), TypeRecord::IsInlineArray);
  addIf(castsDynamically(type), TypeRecord::CastsDynamically);
  addIf(isDynamicImplementation(type), TypeRecord::IsDynamicImplementation);
  if (type->isOpen || !finalizerOf(type))
    return flags;
  addIf(hasCriticalFinalizer(type), TypeRecord::HasCriticalFinalizer);
  addIf(type->is("System", "WeakReference") || type->is("System", "WeakReference`1"), TypeRecord::IsWeakReference);
  return flags | TypeRecord::HasFinalizer;
}

/// The element type that CoreCLR reports, in which String and Object are just classes.
uint8_t reportedCode(Type *type) {
  return static_cast<uint8_t>(type->isNamed() && type->isReference() ? ElementType::Class : type->code);
}

TypeRecord scalarsOf(Type *type, const TypeUse &use) {
  TypeRecord record{};
  record.flags = flagsOf(type);
  record.elementType = reportedCode(type);
  record.primitiveType = reportedCode(type->underlying());
  record.isConstructed = use.isConstructed;
  record.isOpen = type->isOpen;
  record.number = type->number;
  record.argumentCount = type->arguments.size();
  record.auxiliaryFlags = TypeRecord::Initialized | TypeRecord::BitsChecked;
  if (use.isPartial && !type->isOpen && !isDescriptor(type))
    record.auxiliaryFlags |= TypeRecord::IsPartial;
  if (isDescriptor(type))
    return record;
  record.interfaceCount = type->interfaces().size();
  if (type->isOpen && !type->isArray())
    return record;

  uint32_t objectSize = objectSizeOf(type);
  record.valueSize = objectSize - objectDataOffset;
  record.granules = granulesFor(allocatedSizeOf(type));
  record.baseSize = type->code == ElementType::String
                        ? absentHeaderSize + stringDataOffset + sizeof(char16_t)
                        : std::max<uint32_t>(alignUp(absentHeaderSize + objectSize, pointerSize), minimumBaseSize);

  record.isBlittable = type->isValueType() && isBlittable(type, /*marshals=*/true);
  if (Method *constructor = type->defaultConstructor(); constructor && constructor->definition->isPublic())
    record.constructors |= TypeRecord::PublicDefault;
  if (type->staticConstructor())
    record.constructors |= TypeRecord::Static;
  if (type->isValueType() && hasComparableBits(type))
    record.auxiliaryFlags |= TypeRecord::BitsComparable;
  return record;
}

/// What each shortcut slot holds, from the one next to the record outward. Null stands for the dispatch stub.
std::vector<Method *> shortcutsOf(Type *type, const TypeUse &use) {
  std::vector<std::optional<Method *>> agreed;
  if (use.bindsKeysLater || (use.isPartial && canBeConstructed(type)))
    agreed.resize(type->interfaces().empty() && !type->isInterface() ? 1 : interfaceSlotCount);
  // Any interface call can arrive at such a type, so the build cannot know which share a slot.
  if (use.isPartial && !type->isOpen && castsDynamically(type))
    return std::vector<Method *>(agreed.size());
  for (auto [declared, target] : use.keyed) {
    size_t slot = -interfaceSlotOffset(declared) / pointerSize - 1;
    agreed.resize(std::max(agreed.size(), slot + 1));
    agreed[slot] = agreed[slot].value_or(target) == target ? target : nullptr;
  }

  std::vector<Method *> shortcuts;
  shortcuts.reserve(agreed.size());
  for (std::optional<Method *> target : agreed)
    shortcuts.push_back(target.value_or(nullptr));
  return shortcuts;
}

bool overridesEquals(Type *type) {
  Method *equals = type->system.primitive(ElementType::Object)->method("Equals", 1);
  return resolveVirtual(type, equals)->owner == type;
}

} // namespace

bool canBeConstructed(Type *type) {
  return !type->isOpen && (type->isArray() || isDynamicImplementation(type) ||
                           (type->isNamed() && !type->isAbstract() && !type->isVoid() && !type->isNullable()));
}

bool hasComparableBits(Type *type) {
  if (type->underlying()->isPrimitive() || type->isPointer())
    return type->code != ElementType::R4 && type->code != ElementType::R8;
  if (!type->isValueType() || type->layout().hasReferences || isInlineArray(type))
    return false;
  uint64_t covered = 0;
  for (Field *field : type->instanceFields()) {
    Type *part = field->type();
    if (!hasComparableBits(part) || (part->code == ElementType::ValueType && overridesEquals(part)))
      return false;
    covered += part->storage().size;
  }
  return covered == type->layout().size;
}

void DataBuilder::pointToHandle(Location place, Type *type) {
  image.point(place, Symbol::record(type), isDescriptor(type) ? TypeRecord::descriptorTag : 0);
}

Location DataBuilder::typeRecord(Type *type) {
  const TypeUse &use = useOf(type);
  std::vector<Method *> shortcuts = shortcutsOf(type, use);
  auto before = static_cast<int64_t>(shortcuts.size() * pointerSize);
  bool hasWholeVtable = use.isPartial && canBeConstructed(type) && !type->isInterface();
  size_t slotCount = hasWholeVtable ? vtableOf(type).size() : use.slots.size();
  Location record = image.allocate(Segment::Mutable, before + sizeof(TypeRecord) + slotCount * pointerSize) + before;

  TypeRecord scalars = scalarsOf(type, use);
  if (type->isNullable() && !type->isOpen)
    scalars.interfaces = std::bit_cast<TypeRecord **>(type->field("value")->offset() |
                                                      uint64_t{type->arguments[0]->layout().size} << 32);
  image.set(record, scalars);

  Type *runtimeType = types.core("System", "RuntimeType");
  Location typeObject = record + offsetof(TypeRecord, typeObject);
  image.point(typeObject, Symbol::record(runtimeType));
  pointToHandle(typeObject + runtimeType->field("m_handle")->offset(), type);
  image.point(record + offsetof(TypeRecord, typeObjectAddress), typeObject);
  image.point(record + offsetof(TypeRecord, auxiliary), record + offsetof(TypeRecord, auxiliaryFlags));
  if (isDescriptor(type))
    image.point(record + pointerSize, typeObject);

  if (scalars.flags & TypeRecord::HasReferences && !type->isByRefLike())
    describeReferences(record + offsetof(TypeRecord, references), type);
  linkRelatives(record, type);
  linkBehaviour(record, type, use);
  for (Location slot = record; Method *target : shortcuts) {
    slot = slot + -int64_t{pointerSize};
    image.point(slot, target ? Referent(Symbol::code(target)) : native::monocc_dispatch.name);
  }
  return record;
}

void DataBuilder::describeReferences(Location place, Type *type) {
  std::vector<ReferenceSeries> map = type->isArray() ? referencesInValue(type->element) : referencesInObject(type);
  if (map.empty())
    return;
  if (map.back().firstWord + map.back().count >= std::numeric_limits<uintptr_t>::digits) {
    image.point(place, image.allocate(Segment::Constant, 0));
    image.add(Segment::Constant, ReferenceSeries{0, static_cast<uint32_t>(map.size())});
    for (ReferenceSeries series : map)
      image.add(Segment::Constant, series);
    return;
  }
  uintptr_t bits = 0;
  for (auto [firstWord, count] : map)
    bits |= ((uintptr_t{1} << count) - 1) << firstWord;
  image.set(place, bits << 1 | TypeRecord::inlineMapTag);
}

Location DataBuilder::handleList(const std::vector<Type *> &list) {
  if (auto known = handleLists.find(list); known != handleLists.end())
    return known->second;
  Location start = image.allocate(Segment::Constant, list.size() * pointerSize);
  for (int64_t offset = 0; Type *item : list)
    pointToHandle(start + std::exchange(offset, offset + pointerSize), item);
  return handleLists[list] = start;
}

void DataBuilder::linkRelatives(Location record, Type *type) {
  if (type->definition)
    image.point(record + offsetof(TypeRecord, definition),
                Symbol(Symbol::Kind::Definition, type->isParameter() ? type : type->definition->openType()));
  if (type->element)
    pointToHandle(record + offsetof(TypeRecord, elementHandle), type->element);
  if (type->isNullable())
    image.point(record + offsetof(TypeRecord, elementHandle), record + offsetof(TypeRecord, arguments));

  auto pointToList = [&](int64_t member, const std::vector<Type *> &list) {
    if (!list.empty())
      image.point(record + member, handleList(list));
  };
  pointToList(offsetof(TypeRecord, arguments), type->arguments);
  if (isDescriptor(type))
    return;
  pointToList(offsetof(TypeRecord, interfaces), type->interfaces());
  if (type->base())
    image.point(record + offsetof(TypeRecord, parent), Symbol::record(type->base()));
}

void DataBuilder::linkBehaviour(Location record, Type *type, const TypeUse &use) {
  if (use.hasVector)
    image.point(record + offsetof(TypeRecord, vectorType), Symbol::record(types.vector(type)));
  if (use.runsStaticConstructor)
    image.point(record + offsetof(TypeRecord, classState), Symbol(Symbol::Kind::ClassState, type));
  if (use.isMarshalled)
    image.point(record + offsetof(TypeRecord, marshaller), Symbol::code(marshallerFor(type)));
  if (!use.isConstructed)
    return;

  for (Location slot = record + sizeof(TypeRecord); Method *target : use.slots) {
    if (target)
      image.point(slot, Symbol::code(target));
    slot = slot + pointerSize;
  }
  if (!use.keyed.empty() || use.bindsKeysLater || use.isPartial)
    image.point(record + offsetof(TypeRecord, dispatch), dispatchTable(use));
  if (Method *constructor = use.canBeActivated ? type->defaultConstructor() : nullptr)
    image.point(record + offsetof(TypeRecord, constructor), Symbol::code(entryForObjects(constructor)));

  if (use.describesFields)
    image.point(record + offsetof(TypeRecord, fields), fieldRecords(type));
  else if (type->isDelegate())
    image.point(record + offsetof(TypeRecord, multicastThunk),
                Symbol::code(type->method("Invoke")->as(Method::Role::DelegateMulticast)));
  else if (Method *finalizer = finalizerOf(type))
    image.point(record + offsetof(TypeRecord, finalizer), Symbol::code(finalizer));
}

Location DataBuilder::dispatchTable(const TypeUse &use) {
  std::vector<Method *> contents;
  for (auto [declared, target] : use.keyed)
    contents.insert(contents.end(), {declared, target});
  if (auto known = dispatchTables.find(contents); known != dispatchTables.end())
    return known->second;

  std::vector<DispatchBinding> bindings;
  for (auto [declared, target] : use.keyed)
    if (target)
      bindings.push_back({keyHash(declared), Symbol(Symbol::Kind::Key, declared), Symbol::code(target)});
  return dispatchTables[contents] = addDispatchTable(image, bindings);
}

Location DataBuilder::fieldRecords(Type *type) {
  std::vector<Field *> fields = type->instanceFields();
  Location start = image.allocate(Segment::Constant, 0);
  for (Field *field : fields) {
    Type *part = field->type()->isReference() ? types.primitive(ElementType::Object)
                 : field->type()->isPointer() ? types.primitive(ElementType::I)
                                              : field->type();
    image.point(image.add(Segment::Constant, FieldRecord{nullptr, field->offset()}), Symbol::record(part));
  }
  image.add(Segment::Constant, FieldRecord{});
  return start;
}

Location DataBuilder::definitionRecord(Type *type) {
  TypeDefinition &definition = *type->definition;
  Token token = type->isParameter() ? type->parameterToken() : definition.token;
  uint32_t attributes =
      type->isParameter() ? definition.assembly.metadata.number(col::genericFlags, token.row()) : definition.flags;
  Location record = image.add(Segment::Constant, DefinitionRecord{.attributes = attributes, .token = token.value});
  auto set = [&](int64_t member, const Referent &target) { image.point(record + member, target); };
  set(offsetof(DefinitionRecord, assembly), Symbol(Symbol::Kind::Assembly, definition.assembly.moduleType()));
  if (type->isParameter()) {
    set(offsetof(DefinitionRecord, name),
        image.text(definition.assembly.metadata.string(col::genericName, token.row())));
    set(offsetof(DefinitionRecord, space), image.text(""));
    set(offsetof(DefinitionRecord, declaringType), Symbol::record(definition.openType()));
    return record;
  }

  set(offsetof(DefinitionRecord, name), image.text(definition.name.name));
  set(offsetof(DefinitionRecord, space), image.text(definition.name.space));
  set(offsetof(DefinitionRecord, openType), Symbol::record(definition.openType()));
  if (definition.enclosing)
    set(offsetof(DefinitionRecord, declaringType), Symbol::record(definition.enclosing->openType()));
  if (definition.hasVariance()) {
    std::vector<uint8_t> variance(definition.genericParameters.size());
    for (uint32_t index = 0; index < variance.size(); ++index)
      variance[index] = static_cast<uint8_t>(definition.varianceOf(index));
    set(offsetof(DefinitionRecord, variance), image.copy(Segment::Constant, variance, 1));
  }
  if (type->isEnum())
    set(offsetof(DefinitionRecord, enumeration), enumRecord(type));
  return record;
}

Location DataBuilder::enumRecord(Type *type) {
  std::vector<std::pair<uint64_t, Field *>> members;
  for (Field *field : type->fields()) {
    if (!field->isLiteral())
      continue;
    uint64_t value = 0;
    Bytes bytes = field->literalValue();
    std::memcpy(&value, bytes.data(), std::min<size_t>(bytes.size(), type->underlying()->layout().size));
    members.emplace_back(value, field);
  }

  std::vector<Referent> names;
  names.reserve(members.size());
  for (auto [value, field] : members)
    names.emplace_back(image.text(field->name));

  Location record =
      image.add(Segment::Constant, EnumRecord{static_cast<uint32_t>(members.size()),
                                              type->definition->hasAttribute({"System", "FlagsAttribute"})});
  image.point(record + offsetof(EnumRecord, values), image.allocate(Segment::Constant, 0));
  for (auto [value, field] : members)
    image.add(Segment::Constant, value);
  image.point(record + offsetof(EnumRecord, names), image.list(names));
  return record;
}

} // namespace monocc

// What contract/ says in C++, runtime/managed must say in C#.
#include "contract/helpers.h"
#include "frontend/corelib/corelib_check.h"
#include "frontend/import/invokers.h"
#include "frontend/import/marshalling.h"
#include "tests/unit/fixture.h"

#include <boost/algorithm/string/predicate.hpp>
#include <boost/preprocessor.hpp>

#include <cstring>

using namespace monocc;
using namespace monocc::runtime;
using namespace monocc::reflection;

namespace {

struct Member {
  std::string_view name;
  size_t offset, size;
};

struct Record {
  std::string_view name;
  size_t size;
  std::vector<Member> members;
};

// NOLINTBEGIN(bugprone-sizeof-expression, bugprone-macro-parentheses)
#define MEMBER(_, Type, name) {BOOST_PP_STRINGIZE(name), offsetof(Type, name), sizeof(Type::name)},
#define RECORD(Type, ...)                                                                                              \
  Record {                                                                                                             \
    #Type, sizeof(Type), { BOOST_PP_SEQ_FOR_EACH(MEMBER, Type, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__)) }                \
  }

const Record records[] = {
    RECORD(TypeRecord, isBlittable, constructors, interfaceCount, parent, definition, elementHandle, interfaces,
           auxiliaryFlags, valueSize, elementType, primitiveType, isConstructed, isOpen, number, argumentCount,
           typeObjectAddress, arguments, finalizer, multicastThunk, fields, classState, constructor, marshaller,
           references),
    RECORD(DefinitionRecord, name, space, declaringType, openType, assembly, variance, enumeration, attributes, token),
    RECORD(AssemblyRecord, name, fullName, module, metadata, loadContext, globalType, access),
    RECORD(EnumRecord, count, isFlags, values, names),
    RECORD(FieldRecord, type, offset),
    RECORD(ClassState, isInitialized, unused, constructor, typeName, runningThread, failure),
    RECORD(NativeImportRecord, address, library, entryPoint, assembly, searchPath),
    RECORD(CollectionRecord, index, generation, youngBytesBefore, oldBytesBefore, markedBytes, oldBytes,
           fragmentedBytes, residentBytes, finalizersDue, nanosecondsPaused, allNanosecondsPaused, processNanoseconds),
    RECORD(JitTotals, methods, ilBytes, nanoseconds),
    RECORD(TraceEntry, code, type, method),
    RECORD(TokenRecord, handle, symbol, size),
    RECORD(ProgramRecord, main, returnsStatus, entryAssembly, moduleInitializer, settings, literals, recordsUses),
    RECORD(RowList, list, first, count),
    RECORD(RecordList, items, count),
    RECORD(MethodHandle, method, owner, name, token, attributes, implAttributes, slot, next, isGenericDefinition,
           arguments, code, invoker, lastOverride, resolver),
    RECORD(FieldHandle, field, owner, name, token, attributes),
    RECORD(Override, receiver, target),
    RECORD(StaticPlace, address, threadStatic, classState),
};
// NOLINTEND(bugprone-sizeof-expression, bugprone-macro-parentheses)

/// The result's size and then the parameters', with 0 for `void`.
template <class Result, class... Parameters> std::vector<size_t> sizesOf(Result (*)(Parameters...)) {
  // NOLINTNEXTLINE(bugprone-sizeof-expression)
  return {std::is_void_v<Result> ? 0 : sizeof(std::conditional_t<std::is_void_v<Result>, char, Result>),
          sizeof(Parameters)...};
}

std::vector<size_t> sizesOf(const Signature &signature) {
  std::vector<size_t> sizes{signature.result->isVoid() ? 0 : signature.result->storage().size};
  for (Type *parameter : signature.parameters)
    sizes.push_back(parameter->storage().size);
  return sizes;
}

struct ContractFixture : TypeSystemFixture {
  Type *csharp(std::string_view name, std::string_view space = "Monocc.Runtime") {
    TypeDefinition *definition = types.runtimeLibrary().definedType({space, name});
    REQUIRE_MESSAGE(definition, name);
    return definition->openType();
  }

  template <class Value> void checkConstant(Type *type, std::string_view name, Value expected) {
    uint64_t value = 0;
    Bytes bytes = type->field(name)->literalValue();
    std::memcpy(&value, bytes.data(), bytes.size());
    CHECK_MESSAGE(value == static_cast<uint64_t>(expected), name);
  }
};

} // namespace

TEST_CASE_FIXTURE(ContractFixture, "each record has the same fields in C# as in C++") {
  for (const Record &record : records) {
    CAPTURE(record.name);
    Type *type = csharp(record.name);
    std::vector<Field *> fields = type->instanceFields();
    std::erase_if(fields, [](Field *field) { return field->name == "Table"; }); // corelib.def has CoreLib's view.
    CHECK(fields.size() == record.members.size());
    if (record.name != "ProgramRecord") // C# reads only its start.
      CHECK(type->layout().size == record.size);

    for (const Member &member : record.members) {
      CAPTURE(member.name);
      auto field = std::ranges::find_if(fields, [&](Field *field) { return boost::iequals(field->name, member.name); });
      REQUIRE(field != fields.end());
      CHECK((*field)->offset() == member.offset);
      CHECK((*field)->type()->storage().size == member.size);
    }
  }
}

TEST_CASE_FIXTURE(ContractFixture, "flags and enumerations have the same values in C# as in C++") {
  Type *record = csharp("TypeRecord");
  checkConstant(record, "DescriptorTag", TypeRecord::descriptorTag);
#define FLAG(name) checkConstant(record, #name "Flag", TypeRecord::name)
  FLAG(PublicDefault), FLAG(Static), FLAG(IsInlineArray), FLAG(IsDynamicImplementation), FLAG(CastsDynamically);

#define VALUE(_, Enum, name) checkConstant(type, BOOST_PP_STRINGIZE(name), Enum::name);
#define VALUES(Enum, ...) BOOST_PP_SEQ_FOR_EACH(VALUE, Enum, BOOST_PP_VARIADIC_TO_SEQ(__VA_ARGS__))
  Type *type = csharp("Failure");
  VALUES(Failure, None, NotCompiled, Unsupported, MissingAssembly, Invalid, Corrupt)
  type = csharp("Entrance");
  VALUES(Entrance, Direct, ForObjects, Virtual, Pointer, DelegateOpen, DelegatePacking)
  type = csharp("Step", "Monocc.Runtime.Marshallers");
  VALUES(MarshalStep, ToNative, FromNative, Free, CopyBack, WriteBack)
  type = types.core("System.Runtime.InteropServices", "GCHandleType");
  VALUES(HandleKind, Weak, WeakTrackResurrection, Normal, Pinned)
}

TEST_CASE_FIXTURE(ContractFixture, "each managed helper exists, with its number of parameters") {
#define HELPER(type, name, parameterCount) CHECK_NOTHROW(csharp(#type)->method(#name, parameterCount));
#include "contract/managed_helpers.def"
}

TEST_CASE_FIXTURE(ContractFixture, "each hook takes in C# what C++ passes") {
#define CHECK_HOOK(member, type, name, result, parameters)                                                             \
  CHECK(sizesOf(ManagedHooks{}.member) == sizesOf(csharp(#type)->method(#name)->signature()));
  MONOCC_MANAGED_HOOKS(CHECK_HOOK)
}

TEST_CASE_FIXTURE(ContractFixture, "each native helper's C# declaration passes what C++ takes") {
#define RUNTIME(effects, result, name, parameters)                                                                     \
  CHECK(sizesOf(decltype(&::name){}) == sizesOf(types.helper(native::name)->signature()));
#define REFLECTION RUNTIME
#define LIBC(...)
#define ROUTINE(name)
#include "contract/helpers.def"
}

TEST_CASE_FIXTURE(ContractFixture, "the installed CoreLib keeps the contract") {
  CHECK_NOTHROW(checkCoreLib(types, Patches(types)));
}

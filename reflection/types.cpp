// Finds and makes types and assemblies for runtime/managed/reflection.
#include "frontend/types/constraints.h"
#include "reflection/answers.h"
#include "reflection/type_lists.h"

namespace monocc::reflection {
namespace {

void requireCompiler(RunningProgram &program, std::string_view what) {
  if (!program.jit())
    throw Unsupported("a closed executable cannot load {}; build it with --jit, or reference the assembly", what);
}

} // namespace

extern "C" {

TypeRecord *monocc_reflect_resolve_type(AssemblyRecord *assembly, uint32_t token, RecordList ofType,
                                        RecordList ofMethod) {
  return askOnce(Question(monocc_reflect_resolve_type, assembly, token, ofType, ofMethod),
                 [&](RunningProgram &program) {
                   return program.recordOf(program.assemblyOf(assembly).resolveType(
                       Token(token), {typesIn(program, ofType), typesIn(program, ofMethod)}));
                 });
}

/// A type that is not nested; null if there is none.
TypeRecord *monocc_reflect_find_type(AssemblyRecord *assembly, const char *space, const char *name) {
  return ask([&](RunningProgram &program) {
    TypeDefinition *found = program.assemblyOf(assembly).findType({space, name});
    return found ? program.recordOf(found->openType()) : nullptr;
  });
}

/// Null, with the argument's index, if an argument breaks its constraints.
TypeRecord *monocc_reflect_instantiate(TypeRecord *generic, RecordList given, int32_t *violation) {
  *violation = -1;
  return askOnce(Question(monocc_reflect_instantiate, generic, given), [&](RunningProgram &program) {
    Type *open = program.typeOf(generic);
    std::vector<Type *> arguments = typesIn(program, given);
    *violation = findViolation(open->arguments, arguments, {arguments, {}}).value_or(-1);
    return *violation < 0 ? program.recordOf(open->system.instantiate(*open->definition, arguments)) : nullptr;
  });
}

TypeRecord *monocc_reflect_derive(TypeRecord *element, ElementType code, uint32_t rank) {
  return askOnce(Question(monocc_reflect_derive, element, code, rank), [&](RunningProgram &program) {
    TypeSystem &types = program.typeSystem();
    Type *type = program.typeOf(element);
    return program.recordOf(code == ElementType::Pointer ? types.pointer(type)
                            : code == ElementType::ByRef ? types.byRef(type)
                            : code == ElementType::Array ? types.array(type, rank)
                                                         : types.vector(type));
  });
}

void monocc_reflect_constraints(TypeRecord *parameter, RecordList *answer) {
  std::vector<TypeRecord *> &storage = answerStorage();
  runOrRaise(
      [&](RunningProgram &program) { *answer = listOf(program, constraintsOf(program.typeOf(parameter)), storage); });
}

/// The type of a property and then its parameters, or the type of a field.
void monocc_reflect_member_signature(TypeRecord *owner, const void *blob, int32_t size, RecordList *answer) {
  std::vector<TypeRecord *> &storage = answerStorage();
  runOrRaise([&](RunningProgram &program) {
    constexpr char fieldHeader = 6;
    Type *type = program.typeOf(owner);
    Assembly &assembly = type->definition->assembly;
    std::string bytes(static_cast<const char *>(blob), size);
    bool isField = bytes[0] == fieldHeader;
    if (!isField)
      bytes[0] = 0; // Past its first byte, a property's signature is a method's.
    ByteReader reader(asBytes(bytes), assembly.path(), "signature");
    Signature signature =
        isField ? Signature{assembly.fieldType(reader, type->context())} : assembly.signature(reader, type->context());
    signature.parameters.insert(signature.parameters.begin(), signature.result);
    *answer = listOf(program, signature.parameters, storage);
  });
}

/// Null if there is none.
AssemblyRecord *monocc_reflect_find_assembly(const char *name) {
  return ask([&](RunningProgram &program) {
    Assembly *found = program.typeSystem().findAssembly(name);
    return found ? program.recordOf(*found) : nullptr;
  });
}

AssemblyRecord *monocc_reflect_load_path(const char *path, bool isPrivate) {
  return ask([&](RunningProgram &program) {
    requireCompiler(program, fmt::format("'{}'", path));
    return program.recordOf(program.typeSystem().loadFromPath(path, isPrivate));
  });
}

AssemblyRecord *monocc_reflect_load_bytes(const uint8_t *bytes, int32_t size, const uint8_t *pdb, int32_t pdbSize,
                                          bool isPrivate) {
  return ask([&](RunningProgram &program) {
    requireCompiler(program, "an assembly from memory");
    Assembly &assembly = program.typeSystem().loadFromBytes({bytes, static_cast<size_t>(size)}, isPrivate);
    assembly.offerPdb({pdb, static_cast<size_t>(pdbSize)});
    return program.recordOf(assembly);
  });
}

void monocc_reflect_bind_token(AssemblyRecord *assembly, uint32_t token, AssemblyRecord *home, uint32_t homeToken) {
  runOrRaise([&](RunningProgram &program) {
    program.assemblyOf(assembly).bind(Token(token),
                                      Assembly::ForeignToken{&program.assemblyOf(home), Token(homeToken)});
  });
}

/// Null past the last one. monocc's own runtime library is not among them.
AssemblyRecord *monocc_reflect_loaded_assembly(uint32_t index) {
  return ask([&](RunningProgram &program) -> AssemblyRecord * {
    TypeSystem &types = program.typeSystem();
    if (index == 0)
      types.loadUsedImages();
    for (Assembly &assembly : types.loadedAssemblies())
      if (&assembly != &types.runtimeLibrary() && index-- == 0)
        return program.recordOf(assembly);
    return nullptr;
  });
}
}

} // namespace monocc::reflection

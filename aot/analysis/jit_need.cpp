// .NET marks the methods that a compiler cannot follow, for NativeAOT's sake, and the core library uses them only where
// its own callers are marked too. So it is enough to look at the calls that other code makes into that library.
#include "aot/analysis/jit_need.h"

#include "aot/analysis/reachability.h"
#include "frontend/support/text.h"

namespace monocc {
namespace {

using ir::Op;

struct NamedMethod {
  std::string_view type, method; ///< Both are globs.
};

/// These have no mark, because NativeAOT has another answer for them: an interpreter, or code for every member.
constexpr NamedMethod unmarked[] = {
    {"System.Linq.Expressions.*Expression*", "Compile"},
    {"System.Linq.Queryable", "*"},
    {"System.Reflection.Assembly", "Load*"},
    {"System.Runtime.Loader.AssemblyLoadContext", "Load*"},
    {"System.Diagnostics.Tracing.EventListener", ".ctor"},
    {"System.Reflection.*", "GetCustomAttribute*"},
    {"System.Attribute", "GetCustomAttribute*"},
    {"System.RuntimeType", "GetCustomAttribute*"},
    {"System.*Type", "Make*Type"},
    {"System.*Type", "GetMemberWithSameMetadataDefinitionAs"},
    {"System.Reflection.*", "GetBaseDefinition"},
    {"System.Delegate", "CreateDelegate"},
    {"System.Delegate", "DynamicInvoke"},
    {"System.*Delegate", "get_Method"},
    // What the importer makes of `Type.GetType`, and of a custom marshaler.
    {"Monocc.Runtime.TypeLookup", "*"},
    {"Monocc.Runtime.Marshallers.Custom`1", "Convert"},
};

/// What the build prepares for whenever their Type is a `typeof`, and any name a literal. See ReflectionRoots.
constexpr NamedMethod followed[] = {
    {"System.*Type", "GetMethod"},          {"System.*Type", "GetProperty"},
    {"System.*Type", "GetField"},           {"System.*Type", "GetConstructor"},
    {"System.Activator", "CreateInstance"}, {"System.Array", "CreateInstance"},
    {"System.Enum", "GetValues"},           {"System.Runtime.InteropServices.Marshal", "*"},
};

bool isAmong(std::span<const NamedMethod> list, const MethodDefinition &method) {
  return std::ranges::any_of(list, [&](NamedMethod named) {
    return matchesGlob(named.method, method.name) && matchesGlob(named.type, method.owner.fullName());
  });
}

bool isInCoreLibrary(const MethodDefinition &method) {
  const Assembly &assembly = method.owner.assembly;
  return &assembly == &assembly.system.runtimeLibrary() ||
         (assembly.inFramework &&
          assembly.path().starts_with(assembly.system.application.frameworks.front().folder.native()));
}

std::optional<ByteReader> markOn(const MethodDefinition &method, Token owner, std::string_view name) {
  return method.metadata().attribute(owner, {"System.Diagnostics.CodeAnalysis", name});
}

bool isMarked(const MethodDefinition &method) {
  for (Token owner : {method.token, method.owner.token})
    for (const char *mark : {"RequiresDynamicCodeAttribute", "RequiresUnreferencedCodeAttribute"})
      if (markOn(method, owner, mark))
        return true;

  // On the method itself, this one is about its receiver.
  constexpr const char *looksUpMembers = "DynamicallyAccessedMembersAttribute";
  if (markOn(method, method.token, looksUpMembers))
    return true;
  for (uint32_t row : method.metadata().list(col::methodParams, method.token.row()))
    if (markOn(method, Token(Table::Param, row), looksUpMembers))
      return true;

  // `new T()` is compiled like any other call.
  constexpr uint32_t onlyDefaultConstructor = 1;
  for (Token owner : {method.token, method.owner.token})
    for (uint32_t row : method.metadata().rowsOwnedBy(col::genericOwner, owner))
      if (auto members = markOn(method, Token(Table::GenericParam, row), looksUpMembers))
        if (members->read<uint32_t>() != onlyDefaultConstructor)
          return true;
  return false;
}

bool hasOnlyConstantSubjects(const ir::Function &body, const ir::Instruction &call) {
  const std::vector<Type *> &parameters = call.symbol.method()->flatSignature().parameters;
  for (size_t index = 0; index < parameters.size(); ++index) {
    const ir::Instruction &argument = body[call.operands[index]];
    bool isType = parameters[index]->is("System", "Type") || parameters[index]->is("System", "RuntimeType");
    if ((isType && (argument.op != Op::TypeObject || argument.symbol.type()->isOpen)) ||
        (parameters[index]->code == ElementType::String && argument.symbol.kind() != ir::Symbol::Kind::String))
      return false;
  }
  return true;
}

bool canBeFollowed(const ir::Function &body, const ir::Instruction &use) {
  Method *callee = use.symbol.method();
  if (!callee->definition || !isInCoreLibrary(*callee->definition))
    return true;
  // An attribute that is named by its type is made ready.
  if (callee->isGeneric() && callee->name().starts_with("GetCustomAttribute"))
    return true;
  if (!isMarked(*callee->definition) && !isAmong(unmarked, *callee->definition))
    return true;
  return (use.op == Op::Call || use.op == Op::CallVirtual) && isAmong(followed, *callee->definition) &&
         hasOnlyConstantSubjects(body, use);
}

std::string describeUse(Method *callee) {
  if (&callee->definition->owner.assembly == &callee->owner->system.runtimeLibrary())
    return "finds a type by its name";
  return fmt::format("calls '{}'", callee->traceName());
}

} // namespace

std::optional<std::string> whyJitIsNeeded(Method *method, BodyProvider &provider) {
  if (!method->definition || isInCoreLibrary(*method->definition))
    return std::nullopt;
  const ir::Function &body = provider.bodyOf(method);
  if (body.unsupported == endlessExpansion)
    return fmt::format("the generic arguments of '{}' grow without end", method->traceName());

  std::optional<std::string> reason;
  body.forEachInstruction([&](const ir::Instruction &use) {
    bool namesMethod = use.symbol.kind() == ir::Symbol::Kind::Code || use.symbol.kind() == ir::Symbol::Kind::Key;
    if (!reason && namesMethod && use.op != Op::Intrinsic && !canBeFollowed(body, use))
      reason = fmt::format("'{}' {}", method->traceName(), describeUse(use.symbol.method()));
  });
  return reason;
}

} // namespace monocc

#include "frontend/import/expansions.h"

#include "frontend/import/kernel_registration.h"
#include "frontend/support/text.h"

namespace monocc {
namespace {

using namespace ir;

/// Only a setting that no environment variable overrides may be folded, since an executable meets its environment
/// later.

Expanded no(const CallSite &call) { return call.emit.integer(0); }

Expanded hasJit(const CallSite &call) { return call.emit.integer(call.emit.provider.features().hasJit); }
Expanded hasEvents(const CallSite &call) { return call.emit.integer(call.emit.provider.features().hasEvents); }

Expanded isEventEnabled(const CallSite &call) {
  return call.emit.provider.features().hasEvents ? std::nullopt : no(call);
}

Expanded newListener(const CallSite &call) {
  if (const RuntimeFeatures &features = call.emit.provider.features();
      features.hasJit && !features.hasEvents && !call.emit.isTrusted())
    throw Unsupported(
        "event sources are off: runtimeconfig.json says so, or no assembly that the program started with has an EventListener");
  return std::nullopt;
}

/// CoreLib asks only so as to emit a method for each one that reflection invokes, and our thunks do that job.
Expanded reportsDynamicCode(const CallSite &call) {
  const TypeDefinition &asker = call.emit.method->definition->owner;
  if (asker.assembly.isCoreLib() && &asker != &call.callee->definition->owner)
    return no(call);
  return call.emit.integer(call.emit.provider.features().reportsDynamicCode);
}

Expanded usesResourceKeys(const CallSite &call) {
  return call.emit.integer(call.emit.types.application.isEnabled(resourceKeysSetting));
}

/// A property's IL calls itself, and runs only for a delegate or for reflection, which are the user's.
bool isAskedByLibrary(const CallSite &call) { return call.emit.isTrusted() && call.emit.method != call.callee; }

template <uint32_t Size> Expanded isAccelerated(const CallSite &call) {
  return call.emit.integer(call.emit.provider.options.acceleratedVectorSize >= Size);
}

Expanded isNarrowestAccelerated(const CallSite &call) {
  return call.emit.integer(call.emit.provider.options.acceleratesVector64);
}

/// The class library takes the AVX-512 classes to be there whenever Vector512 is fast, and is told that they are not.
Expanded isWidestAccelerated(const CallSite &call) {
  return isAskedByLibrary(call) ? no(call) : isAccelerated<64>(call);
}

/// Reading the text now keeps ResourceManager, and with it all of reflection, out of the program.
Expanded resourceString(const CallSite &call) {
  const Instruction &key = call.emit.definitionOf(call.arguments[0]);
  if (key.symbol.kind() != Symbol::Kind::String)
    return std::nullopt;
  if (call.emit.types.application.isEnabled(resourceKeysSetting))
    return call.emit.string(key.symbol.text());
  auto text = call.emit.provider.resourceString(call.callee->definition->owner.assembly, key.symbol.text());
  return call.emit.string(text ? toUtf16(*text) : key.symbol.text());
}

/// Between constant integers, it cannot throw, and as a minimum and a maximum it is what LLVM and we look for.
Expanded clamp(const CallSite &call) {
  Emitter &emit = call.emit;
  std::optional<int64_t> low = emit.constantOf(call.arguments[1]), high = emit.constantOf(call.arguments[2]);
  if (!low || !high || *low > *high || (*low < 0 && !isSigned(call.result())) || call.result()->layout().size < 4)
    return std::nullopt;
  auto limit = [&](std::string_view name, Value value, Value bound) {
    Type *math = call.callee->owner;
    MethodDefinition *overload = *std::ranges::find_if(math->definition->methods(), [&](MethodDefinition *method) {
      return method->name == name && method->formalSignature().result == call.result();
    });
    return emit.call(emit.types.method(math, *overload), std::array{value, bound});
  };
  return limit("Min", limit("Max", call[0], call[1]), call[2]);
}

constexpr Expansion featureExpansions[] = {
    {"Compiler", "HasJit", hasJit},
    {"EventSource", "get_IsSupported", hasEvents},
    {"EventSource", "IsEnabled", isEventEnabled},
    {"AsyncMethodBuilderCore", "get_TrackAsyncMethodCompletion",
     isEventEnabled}, // It would double every state machine's box.
    {"EventListener", ".ctor", newListener},
    {"Debugger", "get_IsSupported", no},
    {"Debugger", "get_IsAttached", no},
    {"RuntimeFeature", "get_IsDynamicCodeSupported", reportsDynamicCode},
    {"RuntimeFeature", "get_IsDynamicCodeCompiled", reportsDynamicCode},
    {"SR", "UsingResourceKeys", usesResourceKeys},
    {"SR", "GetResourceString", resourceString},
    {"RuntimeHelpers", "IsKnownConstant", no},
    {"Math", "Clamp", clamp},
    {"Vector64", "get_IsHardwareAccelerated", isNarrowestAccelerated},
    {"Vector128", "get_IsHardwareAccelerated", isAccelerated<16>},
    {"Vector256", "get_IsHardwareAccelerated", isAccelerated<32>},
    {"Vector512", "get_IsHardwareAccelerated", isWidestAccelerated},
    {"Vector", "get_IsHardwareAccelerated", isAccelerated<16>},
};

const Expansion *findExpansion(std::string_view type, std::string_view method) {
  using Key = std::pair<std::string_view, std::string_view>;
  static const auto table = [] {
    boost::unordered_flat_map<Key, const Expansion *> all;
    for (auto group : {std::span<const Expansion>(featureExpansions), memoryExpansions(), typeExpansions()})
      for (const Expansion &expansion : group)
        all.emplace(Key(expansion.type, expansion.method), &expansion);
    return all;
  }();
  auto found = table.find(Key(type, method));
  return found == table.end() ? nullptr : found->second;
}

Value invokeDelegate(const CallSite &call) {
  Emitter &emit = call.emit;
  Type *type = call.callee->owner;
  Value delegate = emit.nonNull(call[0]);
  std::vector<Value> arguments(call.arguments.begin(), call.arguments.end());
  arguments[0] = emit.loadField(delegate, type->field("_target"));
  Value code = emit.load(emit.types.pointer(emit.typeFor(ElementType::Void)),
                         emit.fieldAddress(delegate, type->field("_methodPtr")));
  code.isNonNull = true;
  return emit.callIndirect(code, call.callee->flatSignature(), arguments);
}

Value callRuntime(const CallSite &call) {
  Signature signature = call.callee->flatSignature();
  signature.kind = CallKind::Unmanaged;
  return call.emit.callIndirect(call.emit.address({Symbol::Kind::Runtime, call.callee}), signature, call.arguments);
}

/// The classes of one processor's instructions, whose IL calls itself. What the target has is an intrinsic by now.
Value hardwareIntrinsic(const CallSite &call) {
  if (call.callee->name() == "get_IsSupported")
    return call.emit.integer(
        call.emit.provider.options.hasInstructionSet(call.callee->definition->owner, isAskedByLibrary(call)));
  call.emit.callHelper(managed::Faults::PlatformNotSupported, {});
  return call.result()->isVoid() ? Value{} : call.emit.zero(call.result());
}

bool isInstructionSet(Method *method) {
  const TypeDefinition *type = &method->definition->owner;
  while (type->enclosing)
    type = type->enclosing;
  return type->name.space.starts_with("System.Runtime.Intrinsics.") && method->isStatic();
}

} // namespace

std::string settingsThatFold(const Application &application) {
  std::string facts = fmt::to_string(application.isEnabled(resourceKeysSetting));
  for (const auto &[name, path] : application.replacements)
    facts += fmt::format(" {} {:x}", name, stableHash(asText(MappedFile(path).bytes())));
  return facts;
}

std::optional<Value> expandCall(Emitter &emitter, Method *callee, Values arguments) {
  if (callee->role != Method::Role::Declared)
    return std::nullopt;
  CallSite call{emitter, callee, arguments};
  if (callee->name() == "Invoke" && callee->owner->isDelegate())
    return invokeDelegate(call);
  if (emitter.provider.options.compileKernel && asksIfKernelsAreCarried(callee))
    return emitter.integer(1);

  const TypeDefinition &type = callee->definition->owner;
  if (!type.assembly.inFramework)
    return std::nullopt;
  if (&type.assembly == &emitter.types.runtimeLibrary() && type.name.name == "Native")
    return callRuntime(call);
  if (isInstructionSet(callee))
    return hardwareIntrinsic(call);
  bool isOwn = type.assembly.isCoreLib() || &type.assembly == &emitter.types.runtimeLibrary();
  const Expansion *expansion =
      isOwn || type.name.name == "SR" ? findExpansion(type.name.name, callee->name()) : nullptr;
  return expansion && !type.enclosing ? expansion->expand(call) : std::nullopt;
}

} // namespace monocc

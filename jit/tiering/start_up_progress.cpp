#include "jit/tiering/start_up_progress.h"

#include "frontend/corelib/patches.h"

namespace monocc {
namespace {

/// How the framework writes to a terminal, echoes what is typed there, or hands it to another program.
constexpr std::string_view terminalFunctions[] = {"SystemNative_Write",     "SystemNative_PWrite",
                                                  "SystemNative_Log",       "SystemNative_LogError",
                                                  "SystemNative_ReadStdin", "SystemNative_ForkAndExecProcess"};

} // namespace

void StartUpProgress::add(const Unit &unit) {
  if (!line)
    return;
  if (mayUseTerminal(unit.method, provider) || std::ranges::any_of(unit.inlinees, [&](const Inlinee &inlinee) {
        return mayUseTerminal(inlinee.method, provider);
      }))
    return end();
  line->showProgress("compiling", ++compiled, 0);
}

void StartUpProgress::end() {
  if (line)
    std::exchange(line, nullptr)->clearProgress();
}

bool mayUseTerminal(Method *method, BodyProvider &provider) {
  if (method->role == Method::Role::Declared && method->hasFlag(MethodFlags::pinvoke))
    return method->isUserCode() || llvm::is_contained(terminalFunctions, NativeImport::of(method).entryPoint);

  bool found = false;
  provider.bodyOf(method).forEachInstruction([&](const ir::Instruction &instruction) {
    const ir::Symbol &symbol = instruction.symbol;
    found |= symbol.kind() == ir::Symbol::Kind::Runtime && symbol.method()->name() == native::monocc_report.name;
  });
  return found;
}

} // namespace monocc

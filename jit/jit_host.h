#pragma once

#include "frontend/uses/uses_file.h"
#include "jit/memory/live_image.h"
#include "jit/tiering/engine_lock.h"
#include "reflection/running_program.h"
#include "runtime/host/process.h"

namespace monocc {

/// Answers the runtime's and reflection's questions from the live image, and records what reflection uses.
class JitHost final : public runtime::Host, public reflection::RunningProgram {
public:
  /// The recorder may be null. `onExit` runs when the process is about to exit.
  JitHost(TypeSystem &types, LiveImage &image, EngineLock &lock, UsesRecorder *recorder, std::function<void()> onExit)
      : types(types), image(image), lock(lock), recorder(recorder), onExit(std::move(onExit)) {}

  // What the runtime asks.
  bool isManagedCode(uintptr_t address) override { return image.arena.holdsCode(address); }
  const char *framesAt(const char *returnAddress) override;
  void *findKeyedTarget(runtime::Object *receiver, const runtime::MethodKey *key) override;
  runtime::TypeRecord *findArrayType(runtime::TypeRecord *element, uint32_t rank) override;
  void *openFrameworkLibrary(const char *name) override;
  const char *pathOf(runtime::AssemblyRecord *assembly) override;
  void noteUse(runtime::TypeRecord *type) override;
  void finish() override { onExit(); }

  // What reflection asks.
  void exclusively(const std::function<void()> &work) override;
  TypeSystem &typeSystem() override { return types; }
  void *use(const ir::Symbol &symbol) override;
  void *describe(const ir::Symbol &symbol) override { return image.addressOf(symbol); }
  ir::Symbol symbolAt(const void *address) override { return image.symbolAt(address); }
  bool canCompile() const override { return true; }

private:
  void recordAssemblies();

  TypeSystem &types;
  LiveImage &image;
  EngineLock &lock;
  UsesRecorder *recorder;
  std::function<void()> onExit;
  size_t recordedAssemblies = 0;
};

} // namespace monocc

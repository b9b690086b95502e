#pragma once

#include "jit/tiering/tiered_compiler.h"
#include "reflection/running_program.h"
#include "runtime/host/process.h"

namespace monocc {

/// Answers the runtime's and reflection's questions from the live image, and records what reflection uses.
class JitHost final : public runtime::Host, public reflection::RunningProgram, public reflection::Jit {
public:
  struct Parts {
    BodyProvider &provider;
    LiveImage &image;
    EngineLock &lock;
    TieredCompiler &compiler;
    UsesRecorder *recorder;         ///< May be null.
    PartialRecords *partialRecords; ///< Null but in an open executable.
  };
  /// `onExit` runs when the process is about to exit.
  JitHost(Parts parts, std::function<void()> onExit);

  // What the runtime asks.
  bool isManagedCode(uintptr_t address) override { return image.holdsCode(address); }
  runtime::Frames framesAt(const char *returnAddress) override;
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
  Jit *jit() override { return this; }
  std::string_view faultOf(Method *method) override { return provider.bodyOf(method).unsupported; }
  void discard(Method *method) override { compiler.discard(method); }

private:
  void askProgram(const UnboundToken &question);
  void recordAssemblies();

  BodyProvider &provider;
  TypeSystem &types;
  LiveImage &image;
  EngineLock &lock;
  TieredCompiler &compiler;
  UsesRecorder *recorder;
  PartialRecords *partialRecords;
  std::function<void()> onExit;
  size_t recordedAssemblies = 0;
};

} // namespace monocc

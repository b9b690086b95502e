#include "jit/tiering/engine_lock.h"

#include "runtime/host/process.h"
#include "runtime/threads/threads.h"

#include <llvm/Support/thread.h>

namespace monocc {

void *EngineLock::enter(const std::function<void *()> &work) {
  return enter([&](std::unique_lock<std::mutex> &) { return work(); });
}

void *EngineLock::enter(const std::function<void *(std::unique_lock<std::mutex> &)> &work) {
  constexpr unsigned smallestUsableStack = 1 << 20;
  void *result = nullptr;
  std::optional<UnboundToken> question;
  auto run = [&] {
    std::unique_lock held(mutex);
    try {
      result = work(held);
    } catch (const UnboundToken &unbound) {
      question.emplace(unbound);
    } catch (const std::exception &problem) {
      runtime::fatal(problem.what());
    }
  };

  do {
    if (question)
      askProgram(*question);
    question.reset();
    // A host's thread is not known to the runtime until its first method has been compiled.
    if (runtime::currentThread() && runtime::currentThread()->stackLeft() > smallestUsableStack)
      run();
    else
      llvm::thread(std::optional(compilerStackSize), run).join();
  } while (question);
  return result;
}

} // namespace monocc

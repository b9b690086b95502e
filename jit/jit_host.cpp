#include "jit/jit_host.h"

#include "runtime/threads/threads.h"

#include <dlfcn.h>

namespace monocc {

JitHost::JitHost(Parts parts, std::function<void()> onExit)
    : provider(parts.provider), types(provider.types), image(parts.image), lock(parts.lock), compiler(parts.compiler),
      recorder(parts.recorder), partialRecords(parts.partialRecords), onExit(std::move(onExit)) {
  lock.askProgram = std::bind_front(&JitHost::askProgram, this);
}

void JitHost::askProgram(const UnboundToken &question) {
  void (*supply)(runtime::AssemblyRecord *, uint32_t) = nullptr;
  auto *record = static_cast<runtime::AssemblyRecord *>(lock.enter([&] {
    supply =
        reinterpret_cast<decltype(supply)>(describe(ir::Symbol::code(types.helper(managed::AssemblyBinder::Supply))));
    return recordOf(question.assembly);
  }));

  // A handler may itself need what it is being asked for, and then goes without.
  thread_local std::vector<std::pair<Assembly *, Token>> beingAsked;
  if (std::pair key(&question.assembly, question.token);
      runtime::currentThread() && !llvm::is_contained(beingAsked, key)) {
    beingAsked.push_back(key);
    supply(record, question.token.value);
    beingAsked.pop_back();
  }
  std::scoped_lock held(lock.mutex);
  question.assembly.noteAsked(question.token);
}

void *JitHost::findKeyedTarget(runtime::Object *receiver, const runtime::MethodKey *key) {
  return lock.enter([&] { return image.bindKeyedCall(receiver->type, key); });
}

runtime::Frames JitHost::framesAt(const char *returnAddress) {
  std::scoped_lock held(lock.mutex);
  return image.framesAt(returnAddress);
}

runtime::TypeRecord *JitHost::findArrayType(runtime::TypeRecord *element, uint32_t rank) {
  return static_cast<runtime::TypeRecord *>(lock.enter([&] {
    Type *type = image.symbolAt(element).type();
    return image.addressOf(ir::Symbol::record(rank ? types.array(type, rank) : types.vector(type)));
  }));
}

void *JitHost::openFrameworkLibrary(const char *name) {
  std::optional<std::filesystem::path> file = types.application.findFrameworkLibrary(name);
  return file ? dlopen(file->c_str(), RTLD_LAZY) : nullptr;
}

const char *JitHost::pathOf(runtime::AssemblyRecord *assembly) {
  thread_local std::string path;
  std::scoped_lock held(lock.mutex);
  Assembly &loaded = assemblyOf(assembly);
  std::error_code ignored;
  path = loaded.origin == Assembly::Origin::Executable
             ? std::filesystem::read_symlink("/proc/self/exe", ignored).string()
         : loaded.hasFile() ? std::filesystem::absolute(loaded.path()).lexically_normal().string()
                            : "";
  return path.c_str();
}

void JitHost::noteUse(runtime::TypeRecord *type) {
  lock.enter([&] {
    if (partialRecords)
      partialRecords->complete(type);
    // Only metadata can say more about a generic parameter.
    if (typeOf(type)->isParameter())
      recordAssemblies();
    return use(image.symbolAt(type));
  });
}

void JitHost::exclusively(const std::function<void()> &work) {
  lock.enter([&] {
    work();
    recordAssemblies();
    return nullptr;
  });
}

void *JitHost::use(const ir::Symbol &symbol) {
  if (recorder)
    recorder->add(symbol);
  return image.addressOf(symbol);
}

void JitHost::recordAssemblies() {
  for (; recorder && recordedAssemblies < types.loadedAssemblies().size(); ++recordedAssemblies)
    recorder->add(types.loadedAssemblies()[recordedAssemblies]);
}

} // namespace monocc

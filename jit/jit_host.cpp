#include "jit/jit_host.h"

#include <dlfcn.h>

namespace monocc {

void *JitHost::findKeyedTarget(runtime::Object *receiver, const runtime::MethodKey *key) {
  return lock.enter([&] { return image.bindKeyedCall(receiver->type, key); });
}

const char *JitHost::framesAt(const char *returnAddress) {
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
  path = loaded.hasFile() ? std::filesystem::absolute(loaded.path()).lexically_normal().string() : "";
  return path.c_str();
}

void JitHost::noteUse(runtime::TypeRecord *type) {
  lock.enter([&] {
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

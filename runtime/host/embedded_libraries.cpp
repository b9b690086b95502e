#include "runtime/host/embedded_libraries.h"

#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

namespace monocc::runtime {
namespace {

void *openCopy(const EmbeddedLibrary &library, int descriptor, const char *path) {
  for (uint64_t done = 0; done < library.size;) {
    ssize_t written = write(descriptor, library.bytes + done, library.size - done);
    if (written <= 0)
      return nullptr;
    done += written;
  }
  return dlopen(path, RTLD_LAZY);
}

void *openFromMemory(const EmbeddedLibrary &library) {
  int descriptor = memfd_create(library.name, MFD_CLOEXEC);
  if (descriptor < 0)
    return nullptr;
  // The descriptor stays open: the loader knows a library by its path, and a reused number would give the wrong one.
  // A debugger opens that path too, and to it "self" would mean the debugger.
  char process[16] = {}, path[48];
  if (readlink("/proc/self", process, sizeof process - 1) < 0) {
    close(descriptor);
    return nullptr;
  }
  std::snprintf(path, sizeof path, "/proc/%s/fd/%d", process, descriptor);
  return openCopy(library, descriptor, path);
}

/// For systems without /proc.
void *openFromTemporaryFile(const EmbeddedLibrary &library) {
  const char *folder = std::getenv("TMPDIR");
  char path[4096];
  std::snprintf(path, sizeof path, "%s/monocc-XXXXXX", folder ? folder : "/tmp");
  int descriptor = mkostemp(path, O_CLOEXEC);
  if (descriptor < 0)
    return nullptr;
  void *handle = openCopy(library, descriptor, path);
  unlink(path);
  close(descriptor);
  return handle;
}

} // namespace

void *openEmbedded(const EmbeddedLibrary &library) {
  void *handle = openFromMemory(library);
  return handle ? handle : openFromTemporaryFile(library);
}

} // namespace monocc::runtime

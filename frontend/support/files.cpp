#include "frontend/support/files.h"

#include "frontend/support/error.h"
#include "frontend/support/text.h"

#include <atomic>
#include <cerrno>
#include <climits>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace monocc {
namespace {

struct Descriptor {
  int number;
  ~Descriptor() {
    if (number >= 0)
      close(number);
  }
};

struct InputFile {
  explicit InputFile(const std::filesystem::path &path)
      : path(path), descriptor{open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK)} {
    struct stat status{};
    if (descriptor.number < 0 || fstat(descriptor.number, &status) != 0)
      throw failure();
    if (!S_ISREG(status.st_mode))
      throw Error("{}: not a regular file", path.string());
    size = status.st_size;
  }

  Error failure() const { return Error("{}: cannot read it: {}", path.string(), std::strerror(errno)); }

  const std::filesystem::path &path;
  Descriptor descriptor;
  size_t size;
};

bool writeAll(int descriptor, std::string_view contents) {
  while (!contents.empty()) {
    ssize_t written = write(descriptor, contents.data(), contents.size());
    if (written < 0 && errno != EINTR)
      return false;
    contents.remove_prefix(std::max<ssize_t>(written, 0));
  }
  return true;
}

/// The tools that work in the folder give some characters a meaning: lld `%`, and the C# compiler the others.
const char *temporaryParent() {
  const char *chosen = std::getenv("TMPDIR");
  bool isUsable = chosen && *chosen && !std::strpbrk(chosen, "%\",;=*?\\\n") && toUtf8(toUtf16(chosen)) == chosen;
  return isUsable ? chosen : "/tmp";
}

} // namespace

MappedFile::MappedFile(const std::filesystem::path &path) {
  InputFile file(path);
  if (file.size == 0)
    return;
  void *address = mmap(nullptr, file.size, PROT_READ, MAP_PRIVATE, file.descriptor.number, 0);
  if (address == MAP_FAILED)
    throw file.failure();
  contents = {static_cast<const uint8_t *>(address), file.size};
}

MappedFile::~MappedFile() {
  if (!contents.empty())
    munmap(const_cast<uint8_t *>(contents.data()), contents.size());
}

std::string readFile(const std::filesystem::path &path) {
  // Mapping it would cost several times as much, and a build reads tens of thousands.
  InputFile file(path);
  std::string contents(file.size, '\0');
  for (size_t done = 0; done < contents.size();) {
    ssize_t count = read(file.descriptor.number, &contents[done], contents.size() - done);
    if (count < 0 && errno != EINTR)
      throw file.failure();
    if (count == 0)
      contents.resize(done);
    done += std::max<ssize_t>(count, 0);
  }
  return contents;
}

void replaceFile(const std::filesystem::path &path, std::string_view contents, bool executable) {
  auto failure = [&](int code) { return Error("{}: cannot write it: {}", path.string(), std::strerror(code)); };

  // A device or a pipe, such as /dev/null, must be written to and never renamed over.
  if (struct stat status{}; stat(path.c_str(), &status) == 0 && !S_ISREG(status.st_mode)) {
    Descriptor device{open(path.c_str(), O_WRONLY | O_CLOEXEC)};
    if (device.number < 0 || !writeAll(device.number, contents))
      throw failure(errno);
    return;
  }

  static std::atomic<unsigned> serial;
  std::filesystem::path draft =
      path.parent_path() /
      fmt::format("{}.{}-{}.tmp", path.filename().string().substr(0, NAME_MAX / 2), getpid(), serial++);
  Descriptor file{open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, executable ? 0777 : 0666)};
  if (file.number < 0)
    throw failure(errno);
  if (!writeAll(file.number, contents) || rename(draft.c_str(), path.c_str()) != 0) {
    int code = errno;
    unlink(draft.c_str());
    throw failure(code);
  }
}

void requireWritable(const std::filesystem::path &path) {
  std::error_code ignored;
  if (std::filesystem::is_directory(path, ignored))
    throw Error("{}: cannot write it: it is a folder", path.string());
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored))
    throw Error("{}: cannot write it: its folder does not exist", path.string());
}

TemporaryFolder::TemporaryFolder() {
  std::string pattern = fmt::format("{}/monocc-XXXXXX", temporaryParent());
  if (!mkdtemp(pattern.data()))
    throw Error("{}: cannot make a temporary folder: {}", pattern, std::strerror(errno));
  folder = pattern;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(folder, ignored);
}

} // namespace monocc

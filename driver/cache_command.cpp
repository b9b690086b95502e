#include "driver/cache_command.h"

#include "aot/link/subprocess.h"
#include "driver/command_line.h"
#include "jit/framework_compiler.h"

#include <unistd.h>

namespace monocc {
namespace {

constexpr double megabyte = 1 << 20;

std::string prepare(const ObjectCache &cache, const std::filesystem::path &folder, Console &console) {
  std::filesystem::create_directories(folder);
  if (access(folder.c_str(), W_OK) != 0)
    throw Error("{}: cannot write in it: {}", folder.string(), std::strerror(errno));
  auto [key, image] = compileFramework(Installation::around("/proc/self/exe"), ObjectCache(std::nullopt), &console);
  replaceFile(cache.fileFor(key).value_or(""), image);
  return fmt::format("added the framework's image, {:.1f} MB\n", static_cast<double>(image.size()) / megabyte);
}

/// Part of monocc's own build.
std::string install(const ObjectCache &cache, Console &console) {
  Installation installation = Installation::around("/proc/self/exe");
  replaceFile(installation.frameworkImage(), compileFramework(installation, cache, &console).image);
  replaceFile(installation.frameworkObjects(), cache.packed());
  return "";
}

} // namespace

std::string runCacheCommand(std::span<const std::string> arguments, Console &console) {
  std::string_view action = arguments.size() == 1 ? std::string_view(arguments[0]) : "";
  if (action != "info" && action != "clear" && action != "prepare" && action != "install")
    throw UsageError("cache takes info, clear or prepare");
  std::optional<std::filesystem::path> folder = ObjectCache::defaultFolder();
  if (!folder)
    throw Error("there is no cache, because neither XDG_CACHE_HOME nor HOME is set");
  ObjectCache cache(folder);
  if (action == "install")
    return install(cache, console);
  if (action == "prepare")
    return prepare(cache, *folder, console);

  auto [entries, bytes] = cache.usage();
  if (action == "info")
    return fmt::format("folder:  {}\nentries: {}\nsize:    {:.1f} MB\nlimit:   {:.1f} MB\n", folder->string(), entries,
                       bytes / megabyte, ObjectCache::sizeLimit() / megabyte);
  cache.clear();
  return fmt::format("removed {} entries, {:.1f} MB\n", entries, bytes / megabyte);
}

void prepareCacheInChild(Console &console) {
  console.status("compiling this version of the framework, once");
  runTool(std::filesystem::read_symlink("/proc/self/exe"), {"cache", "prepare"});
  console.clearProgress();
}

} // namespace monocc

#include "frontend/metadata/application.h"

#include "frontend/support/files.h"
#include "frontend/support/text.h"

#include <boost/algorithm/string.hpp>
#include <boost/json.hpp>

#include <array>
#include <charconv>

namespace monocc {
namespace fs = std::filesystem;
namespace json = boost::json;
namespace {

constexpr std::string_view supportedRelease = "10.0.";
constexpr const char *coreFramework = "Microsoft.NETCore.App";

bool isPresent(const fs::path &path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// Reads JSON as the .NET host does and editors save it: with comments, trailing commas and a byte order mark.
json::value readJson(const fs::path &file) {
  std::string text = readFile(file);
  if (text.starts_with("\xFF\xFE"))
    text = toUtf8({reinterpret_cast<const char16_t *>(text.data()), text.size() / 2});
  if (text.starts_with("\xEF\xBB\xBF"))
    text.erase(0, 3);
  json::parse_options options;
  options.allow_comments = options.allow_trailing_commas = true;
  boost::system::error_code failure;
  json::parser parser({}, options);
  size_t parsed = std::min(parser.write(text + '\n', failure), text.size());
  if (failure)
    throw Error("{}:{}: not valid JSON: {}", file.string(), 1 + std::count(text.begin(), text.begin() + parsed, '\n'),
                failure.message());
  json::value document = parser.release();
  if (!document.is_object())
    throw Error("{}: expected a JSON object", file.string());
  return document;
}

const json::object &membersOf(const json::value &value) {
  static const json::object none;
  return value.is_object() ? value.get_object() : none;
}

const json::value &member(const json::value &value, std::string_view key) {
  static const json::value none;
  const json::value *found = membersOf(value).if_contains(key);
  return found ? *found : none;
}

std::string textOf(const json::value &value) {
  if (value.is_double()) {
    // As the .NET host spells it. Boost would give 1.5E0.
    std::string text = fmt::format("{}", value.get_double());
    return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
  }
  return value.is_string() ? std::string(value.get_string()) : json::serialize(value);
}

/// How well an asset's runtime identifier fits this platform; higher is better and 0 is not at all.
int fitOf(std::string_view runtimeId, const Processor &processor) {
  const std::string ranked[] = {"any", "unix", fmt::format("unix-{}", processor.dotnetName), "linux",
                                fmt::format("linux-{}", processor.dotnetName)};
  const auto *found = std::ranges::find(ranked, runtimeId);
  return found == std::end(ranked) ? 0 : static_cast<int>(found - ranked) + 1;
}

/// What a deps.json says of each library.
const json::object &librariesOf(const json::value &document) {
  return membersOf(member(member(document, "targets"), textOf(member(member(document, "runtimeTarget"), "name"))));
}

/// The assembly version and then the file version, which is how the host ranks two copies. An absent part is lowest.
using Versions = std::array<int, 8>;

Versions versionsOf(const json::value &details) {
  Versions versions;
  versions.fill(-1);
  for (size_t first = 0; const char *key : {"assemblyVersion", "fileVersion"}) {
    std::vector<std::string> parts;
    boost::split(parts, textOf(member(details, key)), boost::is_any_of("."));
    for (size_t i = 0; i < parts.size() && i < 4; ++i)
      std::from_chars(parts[i].data(), parts[i].data() + parts[i].size(), versions[first + i]);
    first += 4;
  }
  return versions;
}

struct Asset {
  fs::path file;
  Versions versions;
};

/// A library's assets of one kind: those of the runtime identifier that fits best, or else the portable ones.
std::vector<Asset> assetsOf(const json::value &library, std::string_view kind, const fs::path &folder,
                            const Processor &processor) {
  std::vector<Asset> assets;
  int bestFit = 1;
  for (const auto &[name, details] : membersOf(member(library, "runtimeTargets"))) {
    int fit = fitOf(textOf(member(details, "rid")), processor);
    if (textOf(member(details, "assetType")) != kind || fit < bestFit)
      continue;
    if (std::exchange(bestFit, fit) < fit)
      assets.clear();
    assets.push_back({folder / std::string_view(name), versionsOf(details)});
  }
  if (!assets.empty())
    return assets;

  // The build copies these into the program's folder, and a satellite into its culture's.
  for (const auto &[name, details] : membersOf(member(library, kind))) {
    fs::path path{std::string_view(name)};
    fs::path copy = folder / (kind == "resources" ? path.parent_path().filename() / path.filename() : path.filename());
    assets.push_back({isPresent(copy) ? copy : folder / path, versionsOf(details)});
  }
  return assets;
}

/// Decides between a package's assembly and a framework's. Few programs have both, so the lists are read on demand.
class FrameworkVersions {
public:
  explicit FrameworkVersions(const Application &application)
      : frameworks(application.frameworks), processor(*application.processor) {}

  bool areOlderThan(const Asset &asset) {
    fs::path name = asset.file.filename();
    auto framework =
        std::ranges::find_if(frameworks, [&](const Framework &one) { return isPresent(one.folder / name); });
    if (framework == frameworks.end() || name == "System.Private.CoreLib.dll")
      return false;
    if (!versions.contains(framework->folder / name))
      read(*framework);
    auto own = versions.find(framework->folder / name);
    return own != versions.end() && own->second < asset.versions;
  }

private:
  void read(const Framework &framework) {
    fs::path file = framework.folder / (framework.name + ".deps.json");
    json::value document = isPresent(file) ? readJson(file) : json::value();
    for (const auto &library : librariesOf(document))
      for (const Asset &asset : assetsOf(library.value(), "runtime", framework.folder, processor))
        versions[asset.file] = asset.versions;
  }

  const std::vector<Framework> &frameworks;
  const Processor &processor;
  std::map<fs::path, Versions> versions;
};

/// The file in the folder, whatever the case of its name.
std::optional<fs::path> findIgnoringCase(const fs::path &folder, const std::string &name) {
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored))
    if (entry.path().extension() == ".dll" && lowerCase(entry.path().filename().native()) == lowerCase(name))
      return entry.path();
  return std::nullopt;
}

} // namespace

std::optional<fs::path> newestVersionIn(const fs::path &folder) {
  std::optional<fs::path> newest;
  int newestPatch = -1;
  std::error_code ignored;
  for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored)) {
    std::string name = entry.path().filename();
    int patch = -1;
    if (name.starts_with(supportedRelease))
      std::from_chars(name.data() + supportedRelease.size(), name.data() + name.size(), patch);
    if (patch > newestPatch) {
      newestPatch = patch;
      newest = entry.path();
    }
  }
  return newest;
}

std::optional<fs::path> findDotnetRoot() {
  std::vector<fs::path> candidates;
  if (const char *root = std::getenv("DOTNET_ROOT"))
    candidates.emplace_back(root);
  if (const char *path = std::getenv("PATH")) {
    std::vector<std::string> folders;
    boost::split(folders, path, boost::is_any_of(":"));
    std::error_code ignored;
    for (const std::string &folder : folders)
      candidates.push_back(fs::canonical(fs::path(folder) / "dotnet", ignored).parent_path());
  }
  candidates.insert(candidates.end(), {MONOCC_BUILD_DOTNET_ROOT, "/usr/share/dotnet", "/usr/lib/dotnet"});
  for (const fs::path &root : candidates)
    if (!root.empty() && newestVersionIn(root / "shared" / coreFramework))
      return root;
  return std::nullopt;
}

Application::Application(const fs::path &assembly, const Processor &processor)
    : processor(&processor), entryAssembly(assembly), folders{fs::absolute(assembly).parent_path()} {
  addFramework(coreFramework);
  if (fs::path config = fs::path(assembly).replace_extension(".runtimeconfig.json"); isPresent(config))
    readRuntimeConfig(config);
  if (fs::path deps = fs::path(assembly).replace_extension(".deps.json"); isPresent(deps))
    readDependencies(deps);
}

Framework Application::installedFramework(const std::string &name) const {
  std::optional<fs::path> root = findDotnetRoot();
  std::optional<fs::path> folder = root ? newestVersionIn(*root / "shared" / name) : std::nullopt;
  if (!folder)
    throw Error("{}: it needs the framework {} 10.0, which is not installed", entryAssembly.string(), name)
        .note("install the .NET 10 runtime, or set DOTNET_ROOT to its folder");
  return {name, folder->filename(), *folder, *folder};
}

Framework Application::runtimePack(const std::string &name) const {
  std::string runtimeId = fmt::format("linux-{}", processor->dotnetName), package = name + ".Runtime." + runtimeId;
  const char *chosen = std::getenv("NUGET_PACKAGES"), *home = std::getenv("HOME");
  fs::path packages = chosen && *chosen ? fs::path(chosen) : fs::path(home ? home : "") / ".nuget" / "packages";
  std::optional<fs::path> version = newestVersionIn(packages / boost::to_lower_copy(package));
  if (!version)
    throw MissingRuntimePack(
        Error("{}: it needs the package {} 10.0, which is not in {}", entryAssembly.string(), package,
              packages.string())
            .note(fmt::format("in any project's folder, run: dotnet restore -r {} -p:SelfContained=true", runtimeId)));
  fs::path files = *version / "runtimes" / runtimeId;
  return {name, version->filename(), files / "lib" / "net10.0", files / "native"};
}

void Application::addFramework(const std::string &name) {
  if (std::ranges::find(frameworks, name, &Framework::name) == frameworks.end())
    frameworks.push_back(processor == &hostProcessor ? installedFramework(name) : runtimePack(name));
}

std::vector<fs::path> Application::allFolders() const {
  std::vector<fs::path> all;
  std::ranges::transform(frameworks, std::back_inserter(all), &Framework::folder);
  all.insert(all.end(), folders.begin(), folders.end());
  return all;
}

void Application::readRuntimeConfig(const fs::path &file) {
  json::value document = readJson(file);
  const json::value &options = member(document, "runtimeOptions");
  json::array wanted;
  if (const json::value &one = member(options, "framework"); !one.is_null())
    wanted.push_back(one);
  for (const char *key : {"frameworks", "includedFrameworks"})
    if (const json::array *many = member(options, key).if_array())
      wanted.insert(wanted.end(), many->begin(), many->end());

  for (const json::value &framework : wanted) {
    std::string name = textOf(member(framework, "name")), version = textOf(member(framework, "version"));
    const json::value &ownPolicy = member(framework, "rollForward");
    const char *chosenPolicy = std::getenv("DOTNET_ROLL_FORWARD");
    bool rollsForward = boost::iends_with(
        chosenPolicy && *chosenPolicy ? std::string(chosenPolicy)
                                      : textOf(ownPolicy.is_null() ? member(options, "rollForward") : ownPolicy),
        "Major");
    int major = 0;
    std::from_chars(version.data(), version.data() + version.size(), major);
    if (!(version + '.').starts_with(supportedRelease) && !(rollsForward && major > 0 && major < 10))
      throw Error("{}: wrong framework version: it asks for {} {}, and monocc compiles against .NET 10.0",
                  file.string(), name, version)
          .note("rebuild it with <TargetFramework>net10.0</TargetFramework>");
    addFramework(name);
  }
  for (const auto &[key, value] : membersOf(member(options, "configProperties")))
    settings[key] = textOf(value);
}

void Application::readDependencies(const fs::path &file) {
  json::value document = readJson(file);
  const fs::path &folder = folders.front();
  FrameworkVersions frameworkVersions(*this);
  for (const auto &[name, library] : librariesOf(document)) {
    // A self-contained program lists its copy of the framework, for which the installed one stands in.
    if (name.starts_with("runtimepack."))
      continue;
    for (const Asset &asset : assetsOf(library, "runtime", folder, *processor)) {
      dependencies[asset.file.stem()] = asset.file;
      if (isPresent(asset.file) && frameworkVersions.areOlderThan(asset))
        replacements[asset.file.stem()] = asset.file;
    }
    for (const Asset &asset : assetsOf(library, "resources", folder, *processor))
      dependencies[asset.file.parent_path().filename() / asset.file.stem()] = asset.file;
    for (const Asset &asset : assetsOf(library, "native", folder, *processor))
      addNativeLibrary(asset.file);
  }

  // Such as ".NETCoreApp,Version=v10.0/linux-x64", if the SDK has kept only one platform's assets.
  fs::path platform(textOf(member(member(document, "runtimeTarget"), "name")));
  if (processor != &hostProcessor && platform.has_parent_path() && !nativeLibraries.empty() &&
      !platform.native().ends_with(processor->dotnetName))
    throw Error("{}: its native libraries are for {}", file.string(), platform.filename().string())
        .note(fmt::format("build the project with -r linux-{}, or with no runtime identifier", processor->dotnetName));
}

void Application::addNativeLibrary(const fs::path &file) {
  auto add = [&](const fs::path &path) {
    std::error_code ignored;
    if (fs::is_regular_file(path, ignored) && path.filename().string().find(".so") != std::string::npos)
      nativeLibraries.emplace(path.filename(), path);
  };
  add(file);

  // The host searches the asset's whole folder. The program's own has much else in it, and is searched in any case.
  std::error_code ignored;
  if (file.parent_path() != folders.front())
    for (const fs::directory_entry &entry : fs::directory_iterator(file.parent_path(), ignored))
      add(entry.path());
}

std::optional<Application::Location> Application::findAssembly(std::string_view name) const {
  bool isSatellite = name.ends_with(".resources") && std::ranges::count(name, '/') == 1 && !name.starts_with('.') &&
                     !name.starts_with('/');
  if (name.find('/') != std::string_view::npos && !isSatellite)
    return std::nullopt;
  std::string file = fmt::format("{}.dll", name);
  if (auto newer = replacements.find(name); newer != replacements.end())
    return Location{newer->second, false};
  for (const Framework &framework : frameworks)
    if (isPresent(framework.folder / file))
      return Location{framework.folder / file, true};
  if (auto listed = dependencies.find(name); listed != dependencies.end() && isPresent(listed->second))
    return Location{listed->second, false};
  for (const fs::path &folder : folders)
    if (isPresent(folder / file))
      return Location{folder / file, false};

  // Names of assemblies have no case, but those of files do.
  for (const fs::path &folder : allFolders())
    if (std::optional<fs::path> found = isSatellite ? std::nullopt : findIgnoringCase(folder, file);
        found && isPresent(*found))
      return findAssembly(found->stem().string());
  return std::nullopt;
}

std::set<std::string> Application::assemblyNames() const {
  std::set<std::string> names;
  std::error_code ignored;
  for (const auto &[name, file] : dependencies)
    if (isPresent(file))
      names.insert(name);
  for (const fs::path &folder : allFolders())
    for (const fs::directory_entry &entry : fs::directory_iterator(folder, ignored))
      if (entry.path().extension() == ".dll")
        names.insert(entry.path().stem());

  // deps.json lists only the satellites of projects and packages that the SDK built.
  for (const fs::directory_entry &culture : fs::directory_iterator(folders.front(), ignored))
    for (const fs::directory_entry &entry : fs::directory_iterator(culture, ignored))
      if (entry.path().native().ends_with(".resources.dll"))
        names.insert(culture.path().filename() / entry.path().stem());
  return names;
}

std::optional<fs::path> Application::findFrameworkLibrary(std::string_view name) const {
  fs::path file = frameworks.front().nativeFolder / fmt::format("{}.so", name);
  bool isOwn = name.starts_with("libSystem.") && name.find('/') == std::string_view::npos;
  if (isOwn && isPresent(file))
    return file;
  auto listed = nativeLibraries.find(name);
  return listed == nativeLibraries.end() ? std::nullopt : std::optional(listed->second);
}

bool Application::isEnabled(const std::string &setting) const {
  auto found = settings.find(setting);
  return found != settings.end() && lowerCase(found->second) == "true";
}

} // namespace monocc

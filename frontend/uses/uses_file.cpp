#include "frontend/uses/uses_file.h"

#include "frontend/support/text.h"
#include "frontend/uses/spelling.h"

#include <boost/algorithm/string.hpp>

#include <cstring>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

namespace monocc {
namespace fs = std::filesystem;
namespace {

constexpr std::string_view headerStart = "monocc uses ", version = "1";

struct Line {
  size_t number;
  std::string text;

  bool isComment() const { return text.starts_with('#'); }
};

/// All but the empty lines and the headers, of which files that were joined have several.
std::vector<Line> readLines(const fs::path &file) {
  std::string contents = readFile(file);
  if (contents.starts_with("\xFF\xFE"))
    contents = toUtf8({reinterpret_cast<const char16_t *>(contents.data()), contents.size() / 2});
  std::vector<std::string> texts;
  boost::split(texts, contents, boost::is_any_of("\n"));
  std::vector<Line> lines;
  bool hasHeader = false;
  for (size_t number = 0; std::string &text : texts) {
    ++number;
    if (text.starts_with("\xEF\xBB\xBF"))
      text.erase(0, 3);
    boost::trim(text);
    if (text.starts_with(headerStart) && text.substr(headerStart.size()) != version)
      throw Error("{}:{}: it is in version {:.20} of the format, and this monocc reads version {}", file.string(),
                  number, text.substr(headerStart.size()), version);
    if (text.starts_with(headerStart))
      hasHeader = true;
    else if (!hasHeader && !text.empty() && !text.starts_with('#'))
      throw Error("{}: not a file of uses: it does not start with '{}{}'", file.string(), headerStart, version);
    else if (!text.empty())
      lines.push_back({number, std::move(text)});
  }
  return lines;
}

/// Keeps other recorders away from the files of a folder.
class FolderLock {
public:
  explicit FolderLock(const fs::path &file) : descriptor(open(file.parent_path().c_str(), O_RDONLY | O_CLOEXEC)) {
    flock(descriptor, LOCK_EX);
  }
  FolderLock(const FolderLock &) = delete;
  ~FolderLock() { close(descriptor); }

private:
  int descriptor;
};

} // namespace

void Uses::read(const fs::path &file, TypeSystem &system, const std::function<void(const Error &)> &warn) {
  for (const Line &line : readLines(file)) {
    std::string_view text = line.text, kind = text.substr(0, text.find(' '));
    text.remove_prefix(std::min(text.size(), kind.size() + 1));
    try {
      if (kind == "assembly")
        assemblies.push_back(&parseAssembly(text, system));
      else if (kind == "type")
        types.push_back(parseType(text, system));
      else if (kind == "method")
        methods.push_back(parseMethod(text, system));
      else if (kind == "field")
        fields.push_back(parseField(text, system));
      else if (!line.isComment())
        throw BadSpelling("expected assembly, type, method or field, not '{:.40}'", kind);
    } catch (const BadSpelling &problem) {
      throw Error("{}:{}: {}", file.string(), line.number, problem.what());
    } catch (const Error &problem) {
      warn(Error("{}:{}: {}, so the line is ignored", file.string(), line.number, problem.what()));
    }
  }
}

UsesRecorder::UsesRecorder(const fs::path &given) : file(fs::absolute(given)) {
  requireWritable(given);
  tidy();
}

void UsesRecorder::add(const Assembly &assembly) {
  if (assembly.hasFile() && !assembly.isTransient && &assembly != &assembly.system.runtimeLibrary())
    add("assembly " + spell(assembly));
}

void UsesRecorder::add(const ir::Symbol &symbol) {
  using enum ir::Symbol::Kind;
  if (symbol.isTransient())
    return;
  if (symbol.kind() == Code && symbol.method()->role != Method::Role::DelegateOpen &&
      symbol.method()->role != Method::Role::DelegatePacking)
    add("method " + spell(symbol.method()));
  else if (symbol.kind() == Code)
    add("type " + spell(symbol.method()->owner));
  else if (symbol.kind() == Static || symbol.kind() == ThreadStatic)
    add("field " + spell(symbol.field()));
  else if (symbol.kind() == Type && !symbol.type()->isOpen)
    add("type " + spell(symbol.type()));
}

void UsesRecorder::addIfDeep(Method *compiled) {
  constexpr ptrdiff_t levelsThatEveryBuildHas = 3;
  std::set<uint32_t> &seen = nestings[compiled->definition];
  auto place = seen.insert(compiled->nesting()).first;
  if (compiled->definition && std::distance(seen.begin(), place) >= levelsThatEveryBuildHas)
    add(ir::Symbol::code(compiled));
}

void UsesRecorder::add(std::string entry) {
  auto [kept, isNew] = entries.insert(std::move(entry));
  if (!isNew)
    return;
  FolderLock lock(file);
  std::string line = *kept + '\n';
  int descriptor = open(file.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  bool isWritten = descriptor >= 0 && write(descriptor, line.data(), line.size()) == std::ssize(line);
  int cause = errno;
  close(descriptor);
  // Not an Error, which would reach the program as an exception that it could swallow.
  if (!isWritten)
    throw std::runtime_error(fmt::format("{}: cannot write it: {}", file.string(), std::strerror(cause)));
}

void UsesRecorder::tidy() {
  FolderLock lock(file);
  std::string text = fmt::format("{}{}\n", headerStart, version);
  for (Line &line : fs::exists(file) ? readLines(file) : std::vector<Line>()) {
    if (line.isComment())
      text += line.text + '\n';
    else
      entries.insert(std::move(line.text));
  }
  for (const std::string &entry : entries)
    text += entry + '\n';
  replaceFile(file, text);
}

} // namespace monocc

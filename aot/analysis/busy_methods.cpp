#include "aot/analysis/busy_methods.h"

#include "frontend/support/files.h"

#include <boost/unordered/unordered_flat_map.hpp>

#include <llvm/ADT/StringExtras.h>
#include <llvm/ADT/StringSet.h>

namespace monocc {
namespace {

/// Packages can instantiate each busy generic hundreds of times.
constexpr size_t mostOverUserTypes = 2000;

/// A method's name without its generic arguments and parameters. A name that the C# compiler made up starts with `<`,
/// which stays.
std::string definitionNameOf(std::string_view name) {
  std::string result;
  int depth = 0;
  for (char previous = '/'; char character : name) {
    if (character == '<' && (depth > 0 || !std::strchr("/:<] ", previous)))
      ++depth;
    else if (depth > 0)
      depth -= character == '>';
    else if (character == '(' && previous == ' ')
      return llvm::StringRef(result).rtrim().str();
    else
      result += character;
    previous = character;
  }
  return result;
}

/// What follows the owner, and the interface of an explicit implementation.
std::string_view lastPartOf(std::string_view name) { return name.substr(name.find_last_of(":.") + 1); }

} // namespace

std::vector<Method *> busyMethodsAmong(std::span<Method *const> methods, const std::filesystem::path &list) {
  std::string text = readFile(list);
  llvm::StringSet<> names, definitions, lastParts;
  for (llvm::StringRef name : llvm::split(text, '\n')) {
    names.insert(name);
    lastParts.insert(lastPartOf(definitions.insert(definitionNameOf(name)).first->getKey()));
  }

  // Most methods need never be named.
  boost::unordered_flat_map<std::pair<MethodDefinition *, Method::Role>, bool> answers;
  auto hasBusyDefinition = [&](Method *method) {
    auto [answer, isNew] = answers.try_emplace({method->definition, method->role});
    if (isNew || !method->definition)
      answer->second = lastParts.contains(lastPartOf(definitionNameOf(method->name()))) &&
                       definitions.contains(definitionNameOf(method->symbolName()));
    return answer->second;
  };

  std::vector<Method *> busy;
  for (size_t overUserTypes = 0; Method *method : methods)
    if (!method->isUserCode() && hasBusyDefinition(method) &&
        (method->isProgramIndependent() ? names.contains(method->symbolName()) : overUserTypes++ < mostOverUserTypes))
      busy.push_back(method);
  return busy;
}

} // namespace monocc

#include "frontend/uses/method_list.h"

#include "frontend/uses/spelling.h"

#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>

#include <charconv>

namespace monocc {
namespace {

std::vector<std::string> split(std::string_view text, const char *separator) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(separator));
  return parts;
}

} // namespace

std::string writeMethodList(std::span<Method *const> methods) {
  std::map<std::string, std::set<std::string>> members;
  for (Method *method : methods) {
    if (!method->definition)
      continue;
    std::string owner = spell(method->owner), member = spell(method).substr(owner.size() + std::strlen("::"));
    members[owner].insert(
        method->role == Method::Role::Declared ? member : fmt::format("{} {}", static_cast<int>(method->role), member));
  }

  std::string text;
  for (const auto &[owner, names] : members)
    text += fmt::format("{}\t{}\n", owner, fmt::join(names, "\t"));
  return text;
}

std::vector<Method *> readMethodList(std::string_view text, TypeSystem &types) {
  std::vector<Method *> methods;
  for (const std::string &line : split(text, "\n")) {
    std::vector<std::string> words = split(line, "\t");
    for (std::string_view member : std::span(words).subspan(1)) {
      uint8_t role = 0;
      if (auto [end, failure] = std::from_chars(member.begin(), member.end(), role); failure == std::errc())
        member.remove_prefix(end - member.begin() + 1);
      try {
        methods.push_back(parseMethod(fmt::format("{}::{}", words[0], member), types)->as(Method::Role{role}));
      } catch (const Error &) {
        continue;
      }
    }
  }
  return methods;
}

} // namespace monocc

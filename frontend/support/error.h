#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>
#include <vector>

namespace monocc {

/// Something wrong with the user's input or machine. The message names the file and the cause.
class Error : public std::runtime_error {
public:
  template <class... Args>
  explicit Error(fmt::format_string<Args...> format, Args &&...args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)) {}

  /// Adds a line that says how the program got here, or what to do about it.
  Error &&note(std::string text) && {
    notes.push_back(std::move(text));
    return std::move(*this);
  }

  std::vector<std::string> notes;
};

/// Valid input that monocc cannot compile. The method that contains it throws when it is called.
class Unsupported : public Error {
public:
  using Error::Error;
};

class MissingType : public Error {
public:
  using Error::Error;
};

class MissingAssembly : public Error {
public:
  using Error::Error;
};

} // namespace monocc

// monocc.h for C++: failures and managed exceptions are thrown as monocc::embed::Error.
#pragma once

#include "monocc.h"

#include <stdexcept>
#include <string>
#include <type_traits>

namespace monocc::embed {

struct Error : std::runtime_error {
  using std::runtime_error::runtime_error;

  static void throwIfPending() {
    if (const char *message = monocc_take_error())
      throw Error(message);
  }
};

template <class Signature> class Method;

template <class Result, class... Parameters> class Method<Result(Parameters...)> {
public:
  explicit Method(monocc_function address) : function(reinterpret_cast<Result (*)(Parameters...)>(address)) {
    Error::throwIfPending();
  }

  Result operator()(Parameters... arguments) const {
    if constexpr (std::is_void_v<Result>) {
      function(arguments...);
      Error::throwIfPending();
    } else {
      Result result = function(arguments...);
      Error::throwIfPending();
      return result;
    }
  }

private:
  Result (*function)(Parameters...);
};

class Assembly {
public:
  explicit Assembly(monocc_assembly *handle) : handle(handle) { Error::throwIfPending(); }

  template <class Signature> Method<Signature> method(const std::string &name) const {
    return Method<Signature>(monocc_get_method(handle, name.c_str()));
  }

private:
  monocc_assembly *handle;
};

class Engine {
public:
  explicit Engine(unsigned flags = 0) : handle(monocc_start(flags)) { Error::throwIfPending(); }

  Assembly load(const std::string &path) const { return Assembly(monocc_load_assembly(handle, path.c_str())); }

private:
  monocc_engine *handle;
};

} // namespace monocc::embed

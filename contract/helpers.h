// Declares the functions of helpers.def, so that a body with another signature does not compile.
#pragma once

#include "contract/reflection_records.h"

// NOLINTBEGIN(bugprone-macro-parentheses)
namespace monocc {

class Metadata;
struct Column;
enum class Table : uint8_t;
enum class ElementType : uint8_t;
enum class Entrance : uint8_t;

// These are plain pointers to C++, and choose how C# passes them.
using Address = void *;             ///< `nint`
using Utf8 = const char *;          ///< `ref byte`
template <class T> using Ref = T *; ///< `ref T`
template <class T> using Out = T *; ///< `out T`

namespace runtime {
struct Handle;
struct DependentHandle;
using reflection::RecordList;
} // namespace runtime

#define RUNTIME(effects, result, name, parameters)                                                                     \
  namespace runtime {                                                                                                  \
  extern "C" result name parameters;                                                                                   \
  }
#define REFLECTION(effects, result, name, parameters)                                                                  \
  namespace reflection {                                                                                               \
  extern "C" result name parameters;                                                                                   \
  }
#define LIBC(effects, result, name, parameters)
#define ROUTINE(name)
#include "contract/helpers.def"

} // namespace monocc
// NOLINTEND(bugprone-macro-parentheses)

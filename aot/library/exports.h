#pragma once

#include "monocc/units/method_compiler.h"

namespace monocc {

/// A method marked `[UnmanagedCallersOnly(EntryPoint = name)]`.
struct Export {
  std::string name;
  Method *method;

  /// The thunk that takes the C convention.
  Method *entry() const { return method->as(Method::Role::NativeEntry); }
};

/// In the order of their definitions. Fails if C could not call one.
std::vector<Export> findExports(Assembly &assembly);

/// The same, for a library, which must have some.
std::vector<Export> libraryExports(Assembly &assembly);

/// An object that defines each name as a function that starts the runtime if need be, and calls the export's entry.
std::string emitExportStubs(std::span<const Export> exports, MethodCompiler &compiler);

} // namespace monocc

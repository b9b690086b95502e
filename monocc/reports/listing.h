#pragma once

#include "monocc/units/method_compiler.h"

namespace monocc {

enum class ListingFormat : uint8_t {
  Ir,   ///< The method IR.
  Llvm, ///< Optimised LLVM IR that stock tools parse.
  Mono, ///< The same as Mono lists it, with the convention's own name.
  Assembly,
};

/// The units' code as text. Each is optimised alone, exactly as for an executable.
std::string listUnits(std::span<const Unit> units, ListingFormat format, MethodCompiler &compiler,
                      BodyProvider &provider);

/// An optimised module in the format Llvm or Mono. It renames the module's values.
std::string listModule(llvm::Module &module, ListingFormat format);

} // namespace monocc

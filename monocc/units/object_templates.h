// Instantiations of a generic method often differ only in the symbols that they name: `List<A>.Add` and `List<B>.Add`,
// for any two classes. So a module is compiled with numbers in place of its names. That gives a *template*, an object
// which serves every module that is then the same.
#pragma once

#include <llvm/IR/Module.h>

#include <span>

namespace monocc {

/// Renames the module's managed symbols to numbers, and gives their names in that order.
std::vector<std::string> takeSymbolNames(llvm::Module &module);

/// Makes the object that the module would have given with those names.
std::string instantiateTemplate(std::string object, std::span<const std::string> names);
std::string withSymbolRenamed(std::string object, std::string_view from, const std::string &to);

} // namespace monocc

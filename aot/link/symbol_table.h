#pragma once

#include <llvm/ADT/StringMap.h>

#include <string>

namespace monocc {

/// What debuggers and profilers are to call some functions, by their link names. Neighbours with the same new name get
/// one symbol.
using ListedNames = llvm::StringMap<std::string>;

/// Leaves in a linked file's symbol table what debuggers and profilers need. The labels of data, of files and of
/// exception tables go, and so do LLVM's own names, which would take 10 MB of an open executable.
void trimSymbolTable(std::string &binary, const ListedNames &listedNames);

} // namespace monocc

#pragma once

#include <string>

namespace monocc {

/// Prepares an assembly for compression. Most of metadata is tables whose columns rise in small steps, so each table is
/// rewritten by columns of bytes, as the differences between its rows. The whole then compresses a fifth smaller.
void storeTablesByColumns(std::string &assembly, const std::string &name);
/// Undoes that.
void storeTablesByRows(std::string &assembly, const std::string &name);

} // namespace monocc
